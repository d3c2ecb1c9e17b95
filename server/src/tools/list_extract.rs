mod job;

use std::collections::HashSet;

use listwright_protocol::lists::{ColumnEdit, Field, ListQuery};
use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fields::WantedField;
use super::{Context, Effect, Reply, Tool};
use crate::act::Step;
use crate::browsers::BrowserKind;
use crate::runs::job::inputs::Inputs;
use crate::runs::{self, Job, Options, list};
use crate::urls;
pub use job::{run_loaded, run_saved};

const DEFAULT_ROWS: u64 = 10_000;
const MOST_FIELDS: usize = 200;

/// What is serialized is what a saved job holds.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListExtract {
    /// Default: the pinned or active tab
    #[serde(skip_serializing)]
    tab_id: Option<i64>,
    url: Option<String>,
    browser: Option<BrowserKind>,
    /// CSS of the list or its rows; default: the main list
    selector: Option<String>,
    /// Max pages (100), from the current one
    pages: Option<u64>,
    /// Default 10000
    max_rows: Option<u64>,
    /// Scroll and load more (true)
    grow: Option<bool>,
    /// Open collapsed rows
    #[serde(default)]
    expand: bool,
    /// CSS of the pager
    next: Option<String>,
    /// Only these columns, found by name or description, or by CSS in the row
    #[serde(default)]
    fields: Vec<WantedField>,
    #[serde(default)]
    #[schemars(skip)]
    edits: Vec<ColumnEdit>,
    /// Add the fields of the JSON record behind each row
    #[serde(default)]
    data: bool,
    /// Max pages per second (4); 0: no limit
    pace: Option<f64>,
    /// File to export to: .csv .tsv .json .jsonl .xlsx .md .sqlite. A relative path goes to the output folder, not the workspace
    #[serde(skip_serializing)]
    out: Option<String>,
    /// Return the resultId at once
    #[serde(default, skip_serializing)]
    background: bool,
    /// One list per value, which replaces {} in url or steps, or is a URL
    each: Option<Vec<String>>,
    /// As each, from its rows' links or column
    result_id: Option<String>,
    column: Option<String>,
    /// Search or filter first, as in page_act
    #[serde(default)]
    #[schemars(with = "Vec<SearchStep>")]
    steps: Vec<Step>,
    /// Add each row's detail page or dialog
    #[serde(default)]
    details: bool,
    /// Save each row's file, named like "{Client} {Number}"
    files: Option<String>,
    /// Its column or link
    files_from: Option<String>,
    /// Only rows new since a resultId, job or ISO date
    #[serde(skip_serializing)]
    since: Option<String>,
    /// Use filters to pass a result cap
    #[serde(default)]
    split: bool,
    /// Seconds, at a login or CAPTCHA
    wait_for_person: Option<f64>,
}

// A shorter schema than that of `Step`, which `page_act` describes.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct SearchStep {
    r#do: Option<String>,
    target: Option<String>,
    value: Option<String>,
}

impl Tool for ListExtract {
    const NAME: &str = "list_extract";
    const DESCRIPTION: &str = "Extracts every page of a list, table or feed into a stored result; no selector needed. Returns the row count, columns and a sample. If complete is false, why gives the reason.";
    const EFFECT: Effect = Effect::Adds;
    const UNLISTED: &[&str] = &["edits"];

    async fn run(mut self, cx: &Context) -> Result<Reply, Fault> {
        let options = Options { out: self.out.take(), background: self.background };
        let (list, inputs) = self.list(cx).await?;
        let job =
            if self.is_job() { Job::Pipeline(self.pipeline(cx, list, inputs).await?.into()) } else { Job::List(list) };
        Ok(runs::start(cx, job, options).await?.into())
    }
}

impl ListExtract {
    /// How to read a list, and the inputs where there are many.
    async fn list(&mut self, cx: &Context) -> Result<(list::Job, Option<Inputs>), Fault> {
        self.check_job()?;
        let fields: Vec<Field> = self.fields.iter().cloned().map(Field::from).collect();
        check_names("fields", fields.iter().map(|field| &field.name).collect())?;
        check_names("edits", self.edits.iter().filter(|edit| !edit.drop).map(|edit| &edit.name).collect())?;
        if self.pages == Some(0) || self.max_rows == Some(0) {
            return Err(
                Code::BadArgument.because("`pages` and `maxRows` must be 1 or more. Omit them for the defaults.")
            );
        }
        if self.url.is_some() && self.tab_id.is_some() {
            return Err(Code::BadArgument.because("Give tabId or url, not both. tab_here sends a tab to a url."));
        }
        let pace = urls::pages_per_second(self.pace)?;
        let given = |selector: Option<String>| selector.filter(|selector| !selector.trim().is_empty());
        let mut query = ListQuery {
            selector: given(self.selector.clone()),
            next: given(self.next.clone()),
            fields,
            edits: self.edits.clone(),
            data: self.data,
            ..ListQuery::default()
        };

        let browsers = &cx.app.browsers;
        let mut inputs = if self.starts_at_tab() { None } else { self.inputs(cx).await? };
        let first = inputs.iter().flat_map(|inputs| &inputs.all).find_map(|input| input.start.clone());
        let (start, browser, tab) = match first.map(Ok).or_else(|| self.url.as_deref().map(urls::address)) {
            Some(start) => (start?, cx.browser(self.browser).await?, None),
            None => {
                let tab = browsers.tab(self.tab_id).await?;
                let info = tab.info().await?;
                let start =
                    info.address.ok_or_else(|| Code::Restricted.because(info.unreadable.unwrap_or_default()))?;
                query.selector = query.selector.or(info.pane);
                match self.browser.filter(|&kind| kind != tab.browser.kind()) {
                    Some(other) => (start, browsers.choose(Some(other)).await?, None),
                    None => (start, tab.browser.clone(), Some(tab)),
                }
            }
        };
        if self.starts_at_tab() && (self.each.is_some() || self.result_id.is_some()) {
            self.url = Some(start.expose().into());
            inputs = self.inputs(cx).await?;
        }
        let job = list::Job {
            start,
            tab,
            browser: browser.kind(),
            profile: browser.profile().into(),
            query,
            pages: self.pages,
            max_rows: self.max_rows.unwrap_or(DEFAULT_ROWS),
            grow: self.grow.unwrap_or(true),
            expand: self.expand,
            pace,
        };
        Ok((job, inputs))
    }
}

fn check_names(argument: &str, names: Vec<&String>) -> Result<(), Fault> {
    if names.len() > MOST_FIELDS {
        return Err(Code::TooLarge
            .because(format!("`{argument}` takes at most {MOST_FIELDS} names. Omit it to get every column.")));
    }
    let mut seen = HashSet::new();
    match names.into_iter().find(|name| name.trim().is_empty() || !seen.insert(*name)) {
        Some(name) => {
            Err(Code::BadArgument
                .because(format!("Each field needs a unique name, and \"{name}\" is empty or repeated.")))
        }
        None => Ok(()),
    }
}
