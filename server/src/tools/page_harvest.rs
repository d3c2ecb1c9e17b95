use listwright_protocol::lists::Field;
use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::fields::WantedField;
use super::{Context, Effect, Reply, Tool};
use crate::browsers::{Browser, BrowserKind};
use crate::runs::harvest::{self, Plan, Recipe, Request};
use crate::runs::{self, Job, Options};
use crate::urls;

const MOST_LANES: usize = 12;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageHarvest {
    /// Follow each row's link, keeping its columns
    result_id: Option<String>,
    tab_id: Option<i64>,
    /// CSS of the tab's links (default: its main list's), or the result's column
    links: Option<String>,
    urls: Option<Vec<String>>,
    /// {name: source}
    #[serde(default)]
    record: Sources,
    /// Many rows per page
    rows: Option<Rows>,
    /// As in list_extract
    #[serde(default)]
    fields: Vec<WantedField>,
    /// Parallel pages (5)
    lanes: Option<usize>,
    /// Max pages
    limit: Option<usize>,
    /// Per second (4); 0: no limit
    pace: Option<f64>,
    /// File to export to, as in list_extract
    out: Option<String>,
    #[serde(default)]
    background: bool,
    browser: Option<BrowserKind>,
}

#[derive(Deserialize, JsonSchema)]
struct Rows {
    /// CSS or JSONPath
    at: String,
    /// {name: source} within a row
    #[serde(default)]
    fields: Sources,
}

/// In the order in which they were given.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(description = "")]
struct Sources(#[schemars(with = "std::collections::BTreeMap<String, String>")] Map<String, Value>);

impl Tool for PageHarvest {
    const NAME: &str = "page_harvest";
    const DESCRIPTION: &str = "Extracts detail pages (from a result's rows, a tab's links or urls) into a result, in order. A \
        source is CSS, css@attr, css@html, :self, :emails, :images, or a JSONPath into JSON-LD or fetched replies. With none it takes JSON-LD, \
        microdata, Open Graph and label-value pairs.";
    const EFFECT: Effect = Effect::Adds;

    /// `rows.fields` may also come as a list, like `fields`, which with `rows` means the same.
    fn mend(arguments: &mut Map<String, Value>) {
        let listed =
            arguments.get_mut("rows").and_then(|rows| rows.get_mut("fields")).filter(|fields| fields.is_array());
        if let Some(Value::Array(mut fields)) = listed.map(Value::take) {
            fields.extend(arguments.get("fields").and_then(Value::as_array).cloned().unwrap_or_default());
            arguments.insert("fields".into(), fields.into());
        }
    }

    async fn run(mut self, cx: &Context) -> Result<Reply, Fault> {
        self.check()?;
        let request = self.request();
        Recipe::new(&request)?;
        let pace = urls::pages_per_second(self.pace)?;
        let (plan, browser) = self.plan(cx).await?;
        let (lanes, profile) = (self.lanes.unwrap_or(5), browser.profile().to_owned());
        let job = Job::Harvest(harvest::Job { plan, request, browser: browser.kind(), profile, lanes, pace });
        runs::start(cx, job, Options { out: self.out, background: self.background }).await.map(Reply::from)
    }
}

impl PageHarvest {
    fn check(&self) -> Result<(), Fault> {
        let starts = [self.result_id.is_some(), self.tab_id.is_some(), self.urls.is_some()];
        let problem = match self.lanes {
            _ if starts.into_iter().filter(|&given| given).count() > 1 => {
                "Give only one of resultId, tabId and urls.".into()
            }
            _ if self.urls.is_some() && self.links.is_some() => {
                "links goes with tabId or resultId, not with urls.".into()
            }
            _ if self.limit == Some(0) => "`limit` must be 1 or more.".into(),
            Some(lanes) if !(1..=MOST_LANES).contains(&lanes) => format!("`lanes` must be from 1 to {MOST_LANES}."),
            _ => return Ok(()),
        };
        Err(Code::BadArgument.because(problem))
    }

    fn request(&mut self) -> Request {
        let mut request = Request { page: self.record.fields(), ..Request::default() };
        if let Some(rows) = &self.rows {
            (request.rows_at, request.row) = (Some(rows.at.clone()), rows.fields.fields());
        }
        for field in self.fields.drain(..).map(Field::from) {
            // A field may give its type to a source of the same name.
            let mut sourced = request.page.iter_mut().chain(&mut request.row);
            match sourced.find(|own| own.name == field.name && field.selector.is_none()) {
                Some(own) => own.kind = field.kind,
                None if self.rows.is_some() => request.row.push(field),
                None => request.page.push(field),
            }
        }
        request
    }

    async fn plan(&self, cx: &Context) -> Result<(Plan, Browser), Fault> {
        let (links, limit) = (self.links.clone(), self.limit);
        if let Some(urls) = &self.urls {
            return Ok((Plan::of_urls(urls, limit)?, cx.app.browsers.choose(self.browser).await?));
        }
        if let Some(id) = &self.result_id {
            let view = cx.app.runs.view(id.trim())?;
            let facts = view.record.facts.clone();
            let plan = runs::blocking(move || Plan::of_result(&view, links.as_deref(), limit)).await?;
            // A switch showed only the list to be the same when signed out, not the pages behind it.
            let theirs = facts.switched.map(|_| BrowserKind::User);
            let began_in = theirs.or_else(|| serde_json::from_value(facts.browser?.into()).ok());
            let browser = match (self.browser.or(began_in), facts.profile) {
                (Some(kind), Some(profile)) if Some(kind) == began_in => {
                    cx.app.browsers.of_profile(kind, &profile).await
                }
                (kind, _) => cx.app.browsers.choose(kind).await,
            };
            return Ok((plan, browser?));
        }
        let tab = cx.app.browsers.tab(self.tab_id).await?;
        let plan = Plan::of_tab(&tab, links, limit).await?;
        let elsewhere = self.browser.is_some_and(|kind| kind != tab.browser.kind());
        Ok((plan, if elsewhere { cx.app.browsers.choose(self.browser).await? } else { tab.browser }))
    }
}

impl Sources {
    fn fields(&self) -> Vec<Field> {
        let field = |(name, source): (&String, &Value)| Field {
            name: name.clone(),
            description: None,
            kind: None,
            selector: source.as_str().map(Into::into),
        };
        self.0.iter().map(field).collect()
    }
}
