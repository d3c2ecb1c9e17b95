use listwright_protocol::Fault;
use listwright_protocol::lists::{Candidate, PagerKind, StudyPage};
use listwright_study::page::shorten;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, Effect, Reply, Tool};
use crate::urls;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageStudy {
    /// Default: the pinned or active tab
    tab_id: Option<i64>,
    /// Every list in full, menus too
    #[serde(default)]
    all: bool,
}

/// How much of the survey a reply holds.
struct Budget {
    lists: usize,
    furniture: usize,
    columns: usize,
    bytes_of_sample: usize,
}

const BRIEF: Budget = Budget { lists: 3, furniture: 3, columns: 14, bytes_of_sample: 420 };
const FULL: Budget = Budget { lists: 12, furniture: 12, columns: 30, bytes_of_sample: 420 };

impl Tool for PageStudy {
    const NAME: &str = "page_study";
    const DESCRIPTION: &str = "Finds a page's lists, best first, with selectors, columns, a sample, the pager and the stated total. \
        Needed only to choose among several lists.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let tab = cx.app.browsers.tab(self.tab_id).await?;
        let survey = tab.browser.ask(StudyPage { tab_id: tab.id }).await?;
        let budget = if self.all { FULL } else { BRIEF };
        let real = survey.lists.iter().filter(|list| !list.furniture).take(budget.lists);
        let mut lists: Vec<_> =
            real.enumerate().map(|(rank, list)| describe(list, &budget, rank == 0 || self.all)).collect();
        lists.extend(survey.lists.iter().filter(|list| list.furniture).take(budget.furniture).map(|list| {
            if self.all {
                describe(list, &budget, false)
            } else {
                json!({ "selector": list.selector, "rows": list.rows, "furniture": true })
            }
        }));

        let pager = &survey.pager;
        let is_last = pager.next.is_none() && pager.kind != PagerKind::Scroll;
        let mut pagination = json!({ "kind": if is_last { PagerKind::None } else { pager.kind } });
        if let Some(next) = pager.next.as_ref().and_then(|next| next.address.as_ref()) {
            pagination["next"] = shorten(&urls::shown(next), 2000).into();
        }
        if let Some(selector) = &pager.selector {
            pagination["selector"] = selector.as_str().into();
        }
        let left_out = survey.lists.len() - lists.len();
        Ok(json!({
            "lists": lists,
            "pagination": pagination,
            "stated": survey.stated,
            "wall": survey.wall,
            "cut": (left_out > 0).then(|| format!("{left_out} more lists{}", if self.all { "" } else { ": pass all" })),
            "warning": survey.cut.then_some("The page exceeds the size limits, so only part of it was studied."),
            "browser": tab.browser.kind(),
        })
        .into())
    }
}

fn describe(list: &Candidate, budget: &Budget, is_main: bool) -> Value {
    let (most_columns, mut room) = if is_main {
        (budget.columns, budget.bytes_of_sample)
    } else {
        (budget.columns / 2, budget.bytes_of_sample / 4)
    };
    let mut columns: Vec<_> = list.columns.iter().take(most_columns).map(|name| shorten(name, 24)).collect();
    let longest_cell = (room / columns.len().max(1)).clamp(12, 48);
    let mut sample = Vec::new();
    for row in &list.sample {
        let cells: Vec<_> = row.iter().take(most_columns).map(|cell| shorten(cell, longest_cell)).collect();
        let bytes = cells.iter().map(String::len).sum();
        if bytes > room && !sample.is_empty() {
            break;
        }
        room = room.saturating_sub(bytes);
        sample.push(cells);
    }
    if list.columns.len() > most_columns {
        columns.push(format!("… {} more", list.columns.len() - most_columns));
    }
    json!({
        "selector": list.selector,
        "rows": list.rows,
        "columns": columns,
        "sample": sample,
        "furniture": list.furniture,
        "evidence": list.evidence,
    })
}
