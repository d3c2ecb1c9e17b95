//! Reads one page: by fetching where its origin has earned that, and otherwise in a tab.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use listwright_protocol::harvest::FetchRecord;
use listwright_protocol::tabs::{Arrival, Hold, HoldSite};
use listwright_protocol::{Address, Code};
use tokio::sync::OnceCell;
use url::Url;

use super::recipe::{Recipe, Sheet};
use super::tabs::{Lane, Tabs, Wait};
use super::trust::Trust;
use super::verdict::{self, Miss};
use super::{Job, guard};
use crate::browsers::Browser;
use crate::runs::Retries;
use crate::urls;

/// A little longer than the extension holds a site after a wall.
const HOLD: Duration = Duration::from_millis(600);
/// Earning the fast path costs a request and keeps a tab open.
const FEWEST_TO_FETCH: usize = 4;
const MOST_FETCHED_ORIGINS: usize = 4;

pub struct Reading {
    pub sheet: Sheet,
    pub source: Address,
}

pub struct Reader<'j> {
    job: &'j Job,
    recipe: &'j Recipe,
    tabs: Tabs,
    origins: HashMap<url::Origin, Origin>,
    /// Whether the list's own site answers from a private address, as an intranet's or a proxy's does.
    start_is_private: OnceCell<bool>,
    /// Pages that were fetched on a trust that has since been broken.
    pub doubted: Mutex<Vec<u64>>,
    closed_tabs: AtomicUsize,
    walled: AtomicBool,
    fetched_in_a_row: AtomicUsize,
    started: Instant,
}

#[derive(Default)]
struct Origin {
    /// The tab that its pages are fetched through. Other lanes wait here for the first page to be compared.
    anchor: OnceCell<Option<Lane>>,
    trust: Mutex<Trust>,
}

impl<'j> Reader<'j> {
    pub fn new(job: &'j Job, recipe: &'j Recipe, browser: Browser, links: impl Iterator<Item = &'j Address>) -> Self {
        let mut counts: HashMap<url::Origin, usize> = HashMap::new();
        links.filter_map(fetchable_origin).for_each(|origin| *counts.entry(origin).or_default() += 1);
        let mut common: Vec<_> = counts.into_iter().filter(|(_, count)| *count >= FEWEST_TO_FETCH).collect();
        common.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let origins =
            common.into_iter().take(MOST_FETCHED_ORIGINS).map(|(origin, _)| (origin, Origin::default())).collect();
        let (tabs, start_is_private) = (Tabs::new(browser), OnceCell::new());
        Self {
            job,
            recipe,
            tabs,
            origins,
            start_is_private,
            doubted: Mutex::default(),
            closed_tabs: 0.into(),
            walled: false.into(),
            fetched_in_a_row: 0.into(),
            started: Instant::now(),
        }
    }

    /// How many pages to work on at once. While fetching goes well and no pace binds it, a few more than the
    /// lanes wait their turn in the tab, which keeps the lanes busy while pages are parsed and stored.
    pub fn width(&self) -> usize {
        let lanes = self.job.lanes;
        let flowing = self.job.pace == 0.0 && self.origins.len() == 1 && self.fetched_in_a_row.load(Relaxed) >= lanes;
        if flowing { lanes + lanes / 2 } else { lanes }
    }

    /// Tries again after a passing error, and holds back every lane and agent when the site says so.
    pub async fn read(&self, slot: u64, link: &Address) -> Result<Reading, Miss> {
        if self.is_fenced(link) && guard::is_private(link) {
            return Err(private());
        }
        if verdict::is_file(link) {
            return Err(Miss::failed("not_a_page"));
        }
        let (browser, site) = (&self.tabs.browser, urls::site(link));
        let mut retries = Retries::default();
        loop {
            let outcome = self.read_once(slot, link).await;
            if outcome.is_err() {
                self.fetched_in_a_row.store(0, Relaxed);
            }
            let again = match outcome {
                Err(Miss::Passing { status, retry_after_secs, .. }) => {
                    retries.again(browser, &site, status, retry_after_secs).await
                }
                // A page may crash its tab. Tabs that keep closing are the person's way to say stop.
                Err(Miss::Fatal(ref fault)) => {
                    fault.code == Code::TabGone && self.closed_tabs.fetch_add(1, Relaxed) < 2
                }
                // The hold is left from the run that this one resumes.
                Err(Miss::Held(_)) if self.started.elapsed() < HOLD && !self.walled.load(Relaxed) => {
                    tokio::time::sleep(HOLD).await;
                    true
                }
                Err(Miss::Wall(wall)) => {
                    self.walled.store(true, Relaxed);
                    browser.tell(HoldSite { site: site.clone(), hold: Hold::Wall(wall) });
                    false
                }
                _ => false,
            };
            if !again {
                return outcome;
            }
        }
    }

    async fn read_once(&self, slot: u64, link: &Address) -> Result<Reading, Miss> {
        let Some(origin) = fetchable_origin(link).and_then(|origin| self.origins.get(&origin)) else {
            return self.render(link).await.map(|(reading, ..)| reading);
        };
        let mut first = None;
        let anchor = origin.anchor.get_or_try_init(|| async {
            let (reading, scripted, lane) = self.render_keeping(link).await?;
            let lane = Some(lane).filter(|_| urls::same_origin(link, &reading.source));
            if let Some(lane) = &lane {
                self.learn(origin, lane, link, None, &reading.sheet, scripted).await;
            }
            first = Some(reading);
            Ok::<_, Miss>(lane)
        });
        let anchor = anchor.await?.as_ref();
        if let Some(reading) = first {
            return Ok(reading);
        }
        let mut fetched = None;
        if let Some(anchor) = anchor.filter(|_| origin.trust.lock().unwrap().fetches_first()) {
            match self.fetch(anchor, link).await {
                Ok(Some(reading)) if origin.trust.lock().unwrap().takes(slot, &reading.sheet) => {
                    self.fetched_in_a_row.fetch_add(1, Relaxed);
                    return Ok(reading);
                }
                Ok(reading) => fetched = reading.map(|reading| reading.sheet),
                Err(Miss::Fatal(fault)) if fault.code == Code::TabGone => origin.trust.lock().unwrap().withdraw(),
                Err(miss) => return Err(miss),
            }
        }
        let (reading, scripted) = self.render(link).await?;
        if let Some(anchor) = anchor {
            self.learn(origin, anchor, link, fetched, &reading.sheet, scripted).await;
        }
        Ok(reading)
    }

    /// Compares a rendered page with the same page fetched, if there is anything to learn from that.
    async fn learn(
        &self,
        origin: &Origin,
        anchor: &Lane,
        link: &Address,
        fetched: Option<Sheet>,
        rendered: &Sheet,
        scripted: bool,
    ) {
        let fetched = match fetched {
            None if !origin.trust.lock().unwrap().learns_from(rendered) => return,
            None => self.fetch(anchor, link).await.ok().flatten().map(|reading| reading.sheet),
            fetched => fetched,
        };
        let mut trust = origin.trust.lock().unwrap();
        match fetched {
            Some(fetched) => self.doubted.lock().unwrap().extend(trust.compare(&fetched, rendered, scripted)),
            None => trust.withdraw(),
        }
    }

    /// `None` where only a tab can tell: a redirect to another origin, or a refusal that may be of fetches alone.
    async fn fetch(&self, anchor: &Lane, link: &Address) -> Result<Option<Reading>, Miss> {
        let (address, pace) = (link.clone(), Some(urls::pace(link, self.job.pace)));
        let call = FetchRecord {
            tab_id: anchor.claim.tab.id,
            address,
            query: self.recipe.query(),
            pace,
            lanes: self.job.lanes as u32,
        };
        let fetched = self.tabs.browser.ask(call).await?;
        let arrival = fetched.arrival;
        let outcome = match fetched.findings {
            Some(findings) => verdict::sheet(self.recipe, link, self.job.plan.start.as_ref(), &arrival, findings),
            None => Err(verdict::unanswered(&arrival)),
        };
        match outcome {
            Err(Miss::Failed(_) | Miss::Passing { .. }) if matches!(arrival.status, 0 | 403) => Ok(None),
            outcome => outcome.map(|sheet| Some(Reading { sheet, source: arrival.address })),
        }
    }

    /// Also says whether the page can run scripts.
    async fn render(&self, link: &Address) -> Result<(Reading, bool), Miss> {
        let (reading, scripted, lane) = self.render_keeping(link).await?;
        self.tabs.give_back(lane);
        Ok((reading, scripted))
    }

    async fn render_keeping(&self, link: &Address) -> Result<(Reading, bool, Lane), Miss> {
        self.fetched_in_a_row.store(0, Relaxed);
        let fenced = self.is_fenced(link);
        let (lane, arrival) = self.tabs.visit(link, fenced, urls::pace(link, self.job.pace)).await?;
        let stopped_at_fence = |address: &Address| fenced && guard::is_private(address);
        if arrival.error.is_some() || arrival.status == 401 {
            let blocked = fenced && arrival.error.as_ref().is_some_and(|error| error.contains("BLOCKED_BY_CLIENT"));
            return Err(if blocked { private() } else { verdict::unanswered(&arrival) });
        }
        let (rendering, wait) = match lane.read(self.recipe).await {
            // A script of the page may have sent the tab on.
            Err(_) if lane.claim.tab.info().await?.address.as_ref().is_some_and(stopped_at_fence) => {
                return Err(private());
            }
            read => read?,
        };
        let (arrival, findings) = (rendering.arrival, rendering.findings);
        if stopped_at_fence(&arrival.address) || (fenced && self.leads_inside(link, &arrival).await) {
            return Err(private());
        }
        let (matched, busy) = (findings.matched, findings.busy);
        let sheet = verdict::sheet(self.recipe, link, self.job.plan.start.as_ref(), &arrival, findings)?;
        let (blank, status) = (sheet.is_blank(), rendering.data_status);
        match wait {
            _ if (blank && status >= 400) || (sheet.is_wanting() && matches!(status, 429 | 500..)) => {
                Err(Miss::of_status(status, None))
            }
            Wait::StillLoading => Err(Miss::failed("still_loading")),
            Wait::CannotPaint if blank || busy => Err(Miss::failed("cannot_paint")),
            _ if blank && !matched && !self.recipe.has_rows() => Err(Miss::failed("no_match")),
            _ => Ok((Reading { sheet, source: arrival.address }, rendering.scripted, lane)),
        }
    }

    /// Whether the harvest began on a public site, or with a public address.
    fn is_fenced(&self, link: &Address) -> bool {
        !guard::is_private(self.job.plan.start.as_ref().unwrap_or(link))
    }

    /// Whether another site's public name led to a private address. Only Chrome knows where a name leads, and
    /// only once it has asked, so such a page is dropped unread.
    async fn leads_inside(&self, link: &Address, arrival: &Arrival) -> bool {
        let start = self.job.plan.start.as_ref().unwrap_or(link);
        if urls::site(start) == urls::site(&arrival.address) || !guard::answered_privately(arrival.ip.as_deref()) {
            return false;
        }
        let Some(root) = Url::parse(start.expose()).and_then(|url| url.join("/robots.txt")).ok().map(Address::new)
        else {
            return true;
        };
        let probe = || async {
            let visit = self.tabs.visit(&root, true, urls::pace(&root, self.job.pace)).await;
            visit.is_ok_and(|(_, arrival)| {
                urls::same_origin(&root, &arrival.address) && guard::answered_privately(arrival.ip.as_deref())
            })
        };
        !if self.job.plan.start.is_some() { *self.start_is_private.get_or_init(probe).await } else { probe().await }
    }
}

fn private() -> Miss {
    Miss::failed("restricted: a private address")
}

/// `None` where the fragment is a route, which no server sees.
fn fetchable_origin(link: &Address) -> Option<url::Origin> {
    let url = Url::parse(link.expose()).ok()?;
    url.fragment().unwrap_or_default().chars().all(|c| c.is_alphabetic() || c == '-' || c == '_').then(|| url.origin())
}
