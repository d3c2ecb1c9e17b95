//! A tab with no browser: it does what `client.js` does, and keeps account as the extension's worker does.

use std::time::Duration;

use listwright_protocol::lists::{Exchange, ListQuery, Motion, Pane, Refusal, Span, View};
use listwright_protocol::tabs::{Activity, Arrival};
use listwright_protocol::{Address, Code, Fault, Handle};
use listwright_study::Node;
use listwright_study::page::fixture::Setting;
use serde_json::Value;
use tokio::time::Instant;

use super::markup::{PART, SLOT};
use super::site::{Response, Site};
use super::studying::{Snapshot, Study};

pub const ORIGIN: &str = "https://example.test";
pub const LATENCY: Duration = Duration::from_millis(70);
/// As in `extension/worker/traffic.js`.
const REACTION: Duration = Duration::from_millis(1500);
const WINDOW: i32 = 900;

/// What all tabs share.
pub struct Web {
    pub site: Site,
    pub study: Study,
    pub documents: i32,
    /// What happened, for the report of a failure.
    pub log: Vec<String>,
}

impl Web {
    pub fn get(&mut self, url: &str) -> Response {
        let target = url.trim_start_matches(ORIGIN);
        let response = self.site.get(target);
        self.log.push(format!("  GET {target}: {}, {} bytes", response.status, response.body.len()));
        response
    }
}

pub fn arrival(tab_id: i64, url: &str, status: u16) -> Arrival {
    let address = Address::new(url.to_owned());
    Arrival { tab_id, address, status, retry_after_secs: None, error: None, ip: None, is_truncated: false, unclosed: 0 }
}

struct Request {
    url: String,
    appends: bool,
    is_prompted: bool,
    due: Instant,
    response: Response,
}

pub struct Tab {
    pub arrival: Arrival,
    pub exchanges: Vec<Exchange>,
    html: String,
    document: i32,
    snapshot: Snapshot,
    scrolled: i32,
    /// The page has watched for something to come into view, and whether that is in view now.
    is_lazy: bool,
    is_in_view: bool,
    requests: Vec<Request>,
    refusal: Option<(String, Refusal)>,
    answers: u32,
    moved: Option<Instant>,
    changed: Instant,
}

impl Tab {
    pub fn open(web: &mut Web, id: i64, url: &str) -> Self {
        let Response { status, body, is_dropped } = web.get(url);
        web.documents += 1;
        let mut tab = Self {
            arrival: Arrival { is_truncated: is_dropped, ..arrival(id, url, status) },
            exchanges: Vec::new(),
            snapshot: web.study.snapshot(&body, Setting { url, document: web.documents, is_laid_out: true }),
            html: body,
            document: web.documents,
            scrolled: 0,
            is_lazy: false,
            is_in_view: false,
            requests: Vec::new(),
            refusal: None,
            answers: 0,
            moved: None,
            changed: Instant::now(),
        };
        tab.watch(web, Instant::now());
        tab
    }

    fn height(&self) -> i32 {
        self.snapshot.page.root().rect().height.max(WINDOW)
    }

    fn watch(&mut self, web: &mut Web, now: Instant) {
        let page = self.snapshot.page.clone();
        let Some(sentinel) = page.elements().find(|node| node.attribute("data-on") == Some("view")) else { return };
        let is_in_view = (self.scrolled..=self.scrolled + WINDOW).contains(&sentinel.rect().y);
        self.is_lazy = true;
        if !std::mem::replace(&mut self.is_in_view, is_in_view) && is_in_view {
            self.request(web, sentinel, now);
        }
    }

    fn request(&mut self, web: &mut Web, control: Node, now: Instant) {
        let Some(target) = control.attribute("data-get") else { return };
        let url = format!("{ORIGIN}{target}");
        self.requests.push(Request {
            appends: control.attribute("data-append").is_some(),
            is_prompted: self.moved.is_some_and(|moved| now.saturating_duration_since(moved) < REACTION),
            due: now + LATENCY,
            response: web.get(&url),
            url,
        });
    }

    /// Takes in the replies that have come by now.
    pub fn catch_up(&mut self, web: &mut Web) {
        while self.requests.first().is_some_and(|request| request.due <= Instant::now()) {
            let Request { url, appends, is_prompted, due, response } = self.requests.remove(0);
            self.changed = due;
            let status = if response.is_dropped { 0 } else { response.status };
            let (failed, sent) = (status != 200, String::new());
            let text = if failed { String::new() } else { response.body.clone() };
            self.exchanges.push(Exchange { url: url.clone(), sent, text, prompted: self.moved.is_some(), failed });
            if failed {
                if is_prompted {
                    self.refusal = Some((url, Refusal { status, retry_after_secs: None }));
                }
                continue;
            }
            self.refusal.take_if(|(refused, _)| *refused == url);
            self.answers += u32::from(is_prompted);
            if let Some(parts) = parts_of(&response.body) {
                self.show(web, parts, appends);
                self.watch(web, due);
            }
        }
    }

    fn show(&mut self, web: &mut Web, [count, rows, pager]: [String; 3], appends: bool) {
        let mut pieces: Vec<_> = self.html.split(SLOT).map(str::to_owned).collect();
        pieces[3] = if appends { format!("{}{rows}", pieces[3]) } else { rows };
        (pieces[1], pieces[5]) = (count, pager);
        self.html = pieces.join(SLOT);
        let setting = Setting { url: self.arrival.address.expose(), document: self.document, is_laid_out: true };
        self.snapshot = web.study.snapshot(&self.html, setting);
        (self.is_in_view, self.scrolled) = (false, self.scrolled.min(self.height() - WINDOW));
    }

    pub fn make(&mut self, web: &mut Web, motion: &Motion) -> Result<(), Fault> {
        self.moved = Some(Instant::now());
        match motion {
            Motion::Scroll { top, .. } => {
                self.scrolled = top.unwrap_or(self.scrolled).clamp(0, self.height() - WINDOW);
                self.watch(web, Instant::now());
                Ok(())
            }
            Motion::Press { controls, .. } => controls.iter().try_for_each(|&control| self.press(web, control)),
        }
    }

    fn press(&mut self, web: &mut Web, control: Handle) -> Result<(), Fault> {
        let page = self.snapshot.page.clone();
        let control = page.find(control).ok_or_else(|| Code::StaleRef.because("The element is gone."))?;
        for node in std::iter::once(control).chain(control.ancestors()) {
            if let Some(url) = node.attribute("href") {
                *self = Self { answers: self.answers + 1, ..Self::open(web, self.arrival.tab_id, url) };
            } else if node.attribute("data-on") == Some("click") {
                self.request(web, node, Instant::now());
            }
        }
        Ok(())
    }

    pub fn activity(&self) -> Activity {
        let (requests, quiet_ms) = (self.requests.len() as u32, self.changed.elapsed().as_millis() as u32);
        Activity { requests, quiet_ms, lazy: self.is_lazy, ..Activity::default() }
    }

    pub fn view(&self, web: &mut Web, query: &ListQuery) -> Result<View, Fault> {
        let reading = web.study.read(&self.snapshot, query)?;
        let down = Span { at: self.scrolled, shown: WINDOW, total: self.height() };
        let across = Span { at: 0, shown: 1280, total: 1280 };
        Ok(View {
            pane: reading.list.as_ref().map(|_| Pane { down, across, ..Pane::default() }),
            reading,
            arrival: self.arrival.clone(),
            document: self.document,
            activity: self.activity(),
            refusal: self.refusal.as_ref().map(|&(_, refusal)| refusal),
            answers: self.answers,
            lost_frames: 0,
        })
    }
}

/// The count, the rows and the pager, if the reply has them all.
fn parts_of(text: &str) -> Option<[String; 3]> {
    if !text.starts_with('{') {
        return text.split(PART).map(str::to_owned).collect::<Vec<_>>().try_into().ok();
    }
    let json: Value = serde_json::from_str(text).ok()?;
    let rows = json["items"].as_array()?.iter().filter_map(|item| item["html"].as_str()).collect();
    Some([json["caption"].as_str()?.into(), rows, json["controls"].as_str()?.into()])
}
