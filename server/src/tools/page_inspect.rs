use std::cmp::Reverse;

use listwright_protocol::inspect::{
    ConsoleLog, LoggedRequest, NetworkLog, ReadConsole, ReadCookies, ReadTimings, RecordNetwork, StopNetwork, Timings,
};
use listwright_protocol::{Code, Fault, MASKED};
use listwright_study::page::shorten;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::listing::listing;
use super::{Context, Effect, Reply, Tool};

/// Headers are shown once a filter leaves no more requests than this.
const DETAILED_REQUESTS: usize = 3;
const SLOWEST_RESOURCES: usize = 10;
const LONGEST_URL: usize = 300;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageInspect {
    tab_id: Option<i64>,
    what: Subject,
    /// Words that each entry must contain, e.g. "POST /api"
    filter: Option<String>,
    #[serde(default)]
    offset: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Subject {
    NetworkStart,
    NetworkStop,
    Console,
    Performance,
    Cookies,
}

impl Tool for PageInspect {
    const NAME: &str = "page_inspect";
    const DESCRIPTION: &str =
        "A tab's requests (between network_start and network_stop), console, load times or cookies.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let tab = cx.app.browsers.tab(self.tab_id).await?;
        let (browser, tab_id) = (&tab.browser, tab.id);
        let mut reply = match self.what {
            Subject::NetworkStart if self.filter.is_some() => {
                return Err(Code::BadArgument.because("network_start logs every request. Give filter to network_stop."));
            }
            Subject::NetworkStart => {
                browser.ask(RecordNetwork { tab_id }).await?;
                json!({ "recording": true, "tabId": tab.public_id() })
            }
            Subject::NetworkStop => self.network(browser.ask(StopNetwork { tab_id }).await?),
            Subject::Console => self.console(browser.ask(ReadConsole { tab_id }).await?),
            Subject::Performance => self.performance(browser.ask(ReadTimings { tab_id }).await?),
            Subject::Cookies => {
                let cookies = browser.ask(ReadCookies { tab_id }).await?;
                let cookies = cookies.iter().filter(|cookie| self.admits(&cookie.name)).map(|cookie| {
                    let mut shown = json!(cookie);
                    shown["value"] = MASKED.into();
                    shown
                });
                listing("cookies", cookies.collect(), self.offset, usize::MAX)
            }
        };
        reply["browser"] = json!(browser.kind());
        Ok(reply.into())
    }
}

impl PageInspect {
    /// Only masked text is searched, so a filter cannot spell out a secret.
    fn admits(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.filter.iter().flat_map(|filter| filter.split_whitespace()).all(|word| text.contains(&word.to_lowercase()))
    }

    fn network(&self, NetworkLog { mut requests, dropped }: NetworkLog) -> Value {
        requests.retain(|request| {
            let LoggedRequest { method, url, status, .. } = request;
            self.admits(&format!("{method} {url} {} {}", kind_of(request), status.unwrap_or_default()))
        });
        let detailed = requests.len() <= DETAILED_REQUESTS;
        let mut reply = listing(
            "requests",
            requests.iter().map(|request| describe(request, detailed)).collect(),
            self.offset,
            usize::MAX,
        );
        reply["dropped"] = json!((dropped > 0).then_some(dropped));
        reply["message"] =
            json!((!detailed).then_some("For headers, call again with a filter that leaves three or fewer."));
        reply
    }

    fn console(&self, ConsoleLog { lines, partial }: ConsoleLog) -> Value {
        let lines = lines.iter().filter(|line| self.admits(&format!("{} {}", line.level, line.text)));
        let mut reply = listing("lines", lines.map(|line| json!(line)).collect(), self.offset, usize::MAX);
        reply["message"] =
            json!(partial.then_some("Earlier lines were not kept. To see them from the start, reload with tab_here."));
        reply
    }

    fn performance(&self, mut timings: Timings) -> Value {
        let mut resources = std::mem::take(&mut timings.resources);
        resources.retain(|resource| self.admits(&format!("{} {}", resource.url, resource.kind)));
        resources.sort_by_key(|resource| Reverse(resource.ms));
        resources.iter_mut().for_each(|resource| resource.url = shorten(&resource.url, LONGEST_URL));
        let mut reply = json!(timings);
        reply["bytes"] = resources.iter().map(|resource| resource.bytes).sum::<u64>().into();
        let slowest = listing(
            "resources",
            resources.iter().map(|resource| json!(resource)).collect(),
            self.offset,
            SLOWEST_RESOURCES,
        );
        slowest.as_object().into_iter().flatten().for_each(|(key, value)| reply[key] = value.clone());
        reply
    }
}

/// By the names in DevTools.
fn kind_of(request: &LoggedRequest) -> &str {
    match request.kind.as_str() {
        "xmlhttprequest" => "fetch/xhr",
        "main_frame" | "sub_frame" => "document",
        kind => kind,
    }
}

fn describe(request: &LoggedRequest, detailed: bool) -> Value {
    let headers = |headers: &[(String, String)]| {
        let pair = |(name, value): &(String, String)| (shorten(&name.to_lowercase(), 60), shorten(value, 200).into());
        detailed.then(|| headers.iter().take(40).map(pair).collect::<Map<_, _>>())
    };
    let mut shown = json!({
        "method": request.method,
        "url": shorten(&request.url, if detailed { 2000 } else { LONGEST_URL }),
        "type": kind_of(request),
        "status": request.status,
        "ms": request.ms,
        "error": request.error,
        "requestHeaders": headers(&request.request_headers),
        "responseHeaders": headers(&request.response_headers),
    });
    if let Value::Object(members) = &mut shown {
        members.retain(|_, value| !value.is_null());
    }
    shown
}
