//! Answers the server's calls in the extension's place.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use listwright_protocol::lists::{DataQuery, FetchList, Fetched, FindLoads, Motion, ReadList, ReadListData, Reading};
use listwright_protocol::tabs::{Activity, Arrival, Settle};
use listwright_protocol::{Address, Fault};
use listwright_study::page::fixture::Setting;
use listwright_study::state::{list_data, load_starts};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::site::Site;
use super::studying::Study;
use super::tab::{LATENCY, Tab, Web, arrival};
use crate::bridge::Link;

const POLL: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Model(Arc<Mutex<State>>);

struct State {
    web: Web,
    tabs: HashMap<i64, Tab>,
    last_tab: i64,
}

fn given<T: DeserializeOwned>(params: &Value) -> T {
    T::deserialize(params).unwrap()
}

impl Model {
    pub fn new(site: Site) -> Self {
        let web = Web { site, study: Study::default(), documents: 0, log: Vec::new() };
        Self(Arc::new(Mutex::new(State { web, tabs: HashMap::new(), last_tab: 0 })))
    }

    pub fn web<T>(&self, work: impl FnOnce(&mut Web) -> T) -> T {
        work(&mut self.0.lock().unwrap().web)
    }

    pub fn link(&self) -> Link {
        let model = self.clone();
        Link::answered_by(move |method, params| model.clone().answer(method, params))
    }

    fn tab<T>(&self, id: i64, work: impl FnOnce(&mut Tab, &mut Web) -> T) -> T {
        let State { web, tabs, .. } = &mut *self.0.lock().unwrap();
        let tab = tabs.get_mut(&id).expect("the run uses a tab that it has closed");
        tab.catch_up(web);
        work(tab, web)
    }

    fn new_tab(&self) -> i64 {
        let last = &mut self.0.lock().unwrap().last_tab;
        *last += 1;
        *last
    }

    async fn answer(self, method: &'static str, params: Value) -> Result<Value, Fault> {
        let id = params["tabId"].as_i64().unwrap_or_default();
        Ok(match method {
            "tabs.open" => json!(self.navigate(self.new_tab(), given(&params["address"])).await),
            "tabs.navigate" => json!(self.navigate(id, given(&params["address"])).await),
            "harvest.openFenced" => json!(self.new_tab()),
            "tabs.close" => json!(drop(self.0.lock().unwrap().tabs.remove(&id))),
            "tabs.paint" => json!(true),
            "tabs.settle" => {
                let Settle { quiet_ms, limit_ms, .. } = given(&params);
                self.settle(id, quiet_ms, limit_ms, Activity::idle).await;
                json!(self.tab(id, |tab, _| tab.activity()))
            }
            "lists.read" => self.read(given(&params)).await?,
            "lists.fetch" => json!(self.fetch(given(&params)).await?),
            "lists.data" => {
                let ReadListData { sample, .. } = given(&params);
                json!(self.tab(id, |tab, web| {
                    let data = list_data(&DataQuery { sample, exchanges: tab.exchanges.clone() });
                    web.log.push(format!("{data:?}"));
                    data
                }))
            }
            "lists.loads" => {
                let FindLoads { sample, .. } = given(&params);
                json!(self.tab(id, |tab, _| load_starts(&DataQuery { sample, exchanges: tab.exchanges.clone() })))
            }
            // These sites send nothing but GET.
            "lists.blocked" => json!([]),
            "lists.guard" | "sites.hold" | "tabs.release" => Value::Null,
            _ if method.starts_with("link.") => Value::Null,
            _ => panic!("the model of a tab cannot answer {method}"),
        })
    }

    async fn navigate(&self, id: i64, address: Address) -> Arrival {
        sleep(LATENCY).await;
        let State { web, tabs, .. } = &mut *self.0.lock().unwrap();
        tabs.entry(id).insert_entry(Tab::open(web, id, address.expose())).get().arrival.clone()
    }

    async fn settle(&self, id: i64, quiet_ms: u32, limit_ms: u32, is_ready: fn(&Activity) -> bool) {
        let deadline = Instant::now() + Duration::from_millis(limit_ms.into());
        loop {
            sleep(POLL).await;
            let activity = self.tab(id, |tab, _| tab.activity());
            if (is_ready(&activity) && activity.quiet_ms >= quiet_ms) || Instant::now() >= deadline {
                return;
            }
        }
    }

    async fn read(&self, ReadList { tab_id, query, motion, quiet_ms, limit_ms, .. }: ReadList) -> Result<Value, Fault> {
        if let Some(motion) = &motion {
            self.tab(tab_id, |tab, web| {
                web.log.push(if let Motion::Scroll { top, .. } = motion {
                    format!("scroll {top:?}")
                } else {
                    "press".into()
                });
                tab.make(web, motion)
            })?;
        }
        self.settle(tab_id, quiet_ms, limit_ms, |_| true).await;
        self.tab(tab_id, |tab, web| {
            let view = tab.view(web, &query)?;
            web.log.push(format!("shown: {}", outline(&view.reading)));
            Ok(json!(view))
        })
    }

    async fn fetch(&self, FetchList { tab_id, address, query, .. }: FetchList) -> Result<Fetched, Fault> {
        let url = address.expose();
        let response = self.web(|web| web.get(url));
        sleep(LATENCY).await;
        if response.is_dropped {
            let arrival = Arrival { error: Some("Failed to fetch".into()), ..arrival(tab_id, url, 0) };
            return Ok(Fetched { arrival, reading: None });
        }
        let count = |mark: &str| {
            ["main", "div", "table", "ul"].map(|tag| response.body.matches(&format!("{mark}{tag}")).count())
        };
        let unclosed = (count("<").iter().sum::<usize>() - count("</").iter().sum::<usize>()) as u32;
        self.web(|web| {
            let snapshot = web.study.snapshot(&response.body, Setting { url, document: -1, is_laid_out: false });
            let reading = web.study.read(&snapshot, &query)?;
            web.log.push(format!("fetched {url}: {}", outline(&reading)));
            Ok(Fetched {
                arrival: Arrival { unclosed, ..arrival(tab_id, url, response.status) },
                reading: Some(reading),
            })
        })
    }
}

fn outline(Reading { list, pager, stated, first_row, wall, ended, trouble, busy, index, cap, .. }: &Reading) -> String {
    let rows = list.as_ref().map(|list| (list.rows.len(), list.rows.first().map(|row| row.cells.join("|"))));
    let leads: Vec<_> = pager.leads.iter().map(|lead| (lead.way, lead.basis, &lead.label)).collect();
    let flags = [("next", pager.next.is_some()), ("previous", pager.previous.is_some()), ("ended", *ended)];
    let flags = flags.into_iter().chain([("trouble", *trouble), ("busy", *busy), ("cap", cap.is_some())]);
    let flags: Vec<_> = flags.filter_map(|(name, is_set)| is_set.then_some(name)).collect();
    let (kind, place, letter) = (pager.kind, (pager.current, pager.last), index.as_ref().map(|index| &index.current));
    format!("{rows:?} {kind:?} {flags:?} page {place:?} of {:?} {leads:?} {letter:?} {wall:?}", (first_row, stated))
}
