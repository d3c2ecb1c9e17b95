//! The tools, one file each. A tool is the struct of its arguments, whose doc comments the agent reads.

mod arguments;
mod context;
mod fields;
mod listing;
mod reply;
mod schema;

mod current_page;
mod list_extract;
mod page_act;
mod page_grow;
mod page_harvest;
mod page_inspect;
mod page_look;
mod page_query;
mod page_screenshot;
mod page_state;
mod page_study;
mod page_unsafe;
mod results;
mod tab_here;
mod tabs_list;

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::config::ToolSet;
pub use context::Context;
pub use list_extract::run_loaded;
pub use reply::{Rendered, Reply, render};
pub use results::SlowCalls;

#[rustfmt::skip]
static ALL: &[Definition] = &[
    define::<current_page::CurrentPage>(),
    define::<tabs_list::TabsList>(),
    define::<tab_here::TabHere>(),
    define::<page_study::PageStudy>(),
    define::<list_extract::ListExtract>(),
    define::<page_grow::PageGrow>(),
    define::<page_state::PageState>(),
    define::<page_harvest::PageHarvest>(),
    define::<results::Results>(),
    define::<page_query::PageQuery>(),
    define::<page_inspect::PageInspect>(),
    define::<page_unsafe::PageUnsafe>(),
    define::<page_look::PageLook>(),
    define::<page_act::PageAct>(),
    define::<page_screenshot::PageScreenshot>(),
];

/// What `LISTWRIGHT_TOOLS=lists` keeps.
const FOR_LISTS: [&str; 6] = ["tabs_list", "tab_here", "page_study", "list_extract", "page_harvest", "results"];

pub fn offered(set: ToolSet) -> impl Iterator<Item = &'static Definition> {
    ALL.iter().filter(move |tool| set == ToolSet::All || FOR_LISTS.contains(&tool.name))
}

/// Clients give up at about a minute.
const CALL_LIMIT: Duration = Duration::from_secs(44);

pub trait Tool: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &str;
    const DESCRIPTION: &str;
    const EFFECT: Effect;
    /// Arguments that the side panel and saved jobs give, and that are not worth an agent's tokens.
    const UNLISTED: &[&str] = &[];

    /// Rewrites another form of the arguments into the one that the schema describes.
    fn mend(_arguments: &mut Map<String, Value>) {}

    fn run(self, cx: &Context) -> impl Future<Output = Result<Reply, Fault>> + Send;
}

/// The most that a tool can do, which its annotations must own up to.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    /// Navigates, scrolls or writes new files, and destroys nothing.
    Adds,
    Changes,
}

type Running<'c> = BoxFuture<'c, Result<Reply, Fault>>;

pub struct Definition {
    pub name: &'static str,
    pub description: &'static str,
    pub effect: Effect,
    pub schema: fn() -> Map<String, Value>,
    run: fn(Map<String, Value>, &Context) -> Running<'_>,
}

const fn define<T: Tool>() -> Definition {
    Definition {
        name: T::NAME,
        description: T::DESCRIPTION,
        effect: T::EFFECT,
        schema: schema::flat::<T>,
        run: |given, cx| async move { arguments::read::<T>(given)?.run(cx).await }.boxed(),
    }
}

pub async fn call(name: &str, arguments: Map<String, Value>, cx: &Context) -> Rendered {
    let Some(tool) = offered(cx.app.config.tools).find(|tool| tool.name == name) else {
        let names: Vec<_> = offered(cx.app.config.tools).map(|tool| tool.name).collect();
        return reply::render(Err(
            Code::BadArgument.because(format!("There is no tool {name}. Use one of: {}.", names.join(", ")))
        ));
    };
    let offset = arguments.get("offset").and_then(|offset| offset.as_u64().or_else(|| offset.as_str()?.parse().ok()));
    let mut outcome =
        match tokio::time::timeout(CALL_LIMIT, AssertUnwindSafe((tool.run)(arguments, cx)).catch_unwind()).await {
            Ok(Ok(outcome)) => outcome,
            Ok(Err(_)) => Err(Code::Internal
                .because(format!("{name} failed with an internal error. Please report it, with the log."))),
            Err(_) => Err(Code::Timeout
                .because(format!("{name} did not finish in 45 s. Check that the page responds, then try again."))),
        };
    if let (Ok(reply), true) = (&mut outcome, cx.cuts_long_replies) {
        crate::export::narrow(&mut reply.json, offset.unwrap_or(0));
    }
    tracing::info!("{}: {:?}", tool.name, outcome.as_ref().map(drop).map_err(|fault| fault.code));
    reply::render(cx.app.secrets.mask_outcome(outcome))
}
