use std::collections::HashSet;

use listwright_protocol::lists::{Field, ListQuery};
use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::Deserialize;

use super::fields::WantedField;
use super::{Context, Effect, Reply, Tool};
use crate::browsers::BrowserKind;
use crate::runs::{self, Job, Options, list};
use crate::urls;

const DEFAULT_ROWS: u64 = 10_000;
const MOST_FIELDS: usize = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListExtract {
    /// Default: the pinned or active tab
    tab_id: Option<i64>,
    url: Option<String>,
    browser: Option<BrowserKind>,
    /// CSS of the list or its rows; default: the main list
    selector: Option<String>,
    /// Most pages (100), from the one shown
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
    /// Add the fields of the JSON record behind each row
    #[serde(default)]
    data: bool,
    /// Most pages a second (4); 0 lifts it
    pace: Option<f64>,
    /// File to export to: .csv .tsv .json .jsonl .xlsx .md .sqlite. A relative path goes to the output folder, not the workspace
    out: Option<String>,
    /// Answer at once, with the resultId
    #[serde(default)]
    background: bool,
}

impl Tool for ListExtract {
    const NAME: &str = "list_extract";
    const DESCRIPTION: &str = "Reads a whole list, table or feed, every page of it, into a stored result, with no selector needed. \
        Gives the row count, columns and a sample. complete: false comes with why.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let fields: Vec<Field> = self.fields.into_iter().map(Field::from).collect();
        check_fields(&fields)?;
        if self.pages == Some(0) || self.max_rows == Some(0) {
            return Err(Code::BadArgument.because("pages and maxRows are 1 or more. Leave them out for the defaults."));
        }
        if self.url.is_some() && self.tab_id.is_some() {
            return Err(Code::BadArgument.because("Give tabId or url, not both. tab_here sends a tab to a url."));
        }
        let pace = urls::pages_per_second(self.pace)?;
        let given = |selector: Option<String>| selector.filter(|selector| !selector.trim().is_empty());
        let mut query = ListQuery {
            selector: given(self.selector),
            next: given(self.next),
            fields,
            data: self.data,
            ..ListQuery::default()
        };

        let browsers = &cx.app.browsers;
        let (start, browser, tab) = match &self.url {
            Some(url) => (urls::address(url)?, browsers.choose(self.browser).await?, None),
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
        Ok(runs::start(cx, Job::List(job), Options { out: self.out, background: self.background }).await?.into())
    }
}

fn check_fields(fields: &[Field]) -> Result<(), Fault> {
    if fields.len() > MOST_FIELDS {
        return Err(
            Code::TooLarge.because(format!("fields takes at most {MOST_FIELDS}. Leave it out for all the columns."))
        );
    }
    let mut names = HashSet::new();
    match fields.iter().find(|field| field.name.trim().is_empty() || !names.insert(&field.name)) {
        Some(field) => Err(Code::BadArgument
            .because(format!("Each field needs a name of its own, and \"{}\" is not one.", field.name))),
        None => Ok(()),
    }
}
