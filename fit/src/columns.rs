//! Which column has which role, and how clean the table is.

use std::collections::BTreeMap;

use listwright_protocol::lists::{Field, List, ListQuery};
use listwright_study::model::Features;
use listwright_study::roles::Role;
use listwright_study::{Node, lists};

use crate::corpus::Labelled;
use crate::{Candidate, Choice, Judgment, Mark};

pub const JUDGMENT: Judgment = Judgment {
    name: "columns",
    weights: "study/src/lists/columns/naming/weights.txt",
    restraint: 0.3,
    presumption: 0.7,
    marks,
    choices,
};

/// The fields that people ask for by name, and the kinds of page on which they do.
const ASKED: [&str; 8] = ["price", "date", "author", "description", "summary", "brand", "company", "location"];
const ASKED_ON: [&str; 5] = ["shop", "news", "jobs", "forum", "search"];

/// A row's true values, by field. `key` tells it from the others.
type TrueRow = BTreeMap<String, String>;

fn squeeze(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || "\u{200b}\u{ad}".contains(c), "").to_lowercase()
}

/// Whether a cell has the value and little else. A masked part of an address matches anything.
fn holds(cell: &str, value: &str) -> bool {
    if value.starts_with("http") {
        return cell.split_once("[masked]").map_or(cell == value, |(start, _)| value.starts_with(start));
    }
    let (cell, value) = (squeeze(cell), squeeze(value));
    cell.contains(&value) && 2 * cell.chars().count() <= 3 * value.chars().count() + 24
}

fn true_rows(page: &Labelled) -> Vec<TrueRow> {
    page.get("truth").unwrap_or_else(|| {
        let roles: BTreeMap<String, Vec<String>> = page.get("roles").unwrap_or_default();
        let key = ["title", "body"].into_iter().find(|role| roles.contains_key(*role));
        let row = |at: usize| {
            let name = |role: &String| if Some(role.as_str()) == key { "key".to_owned() } else { role.clone() };
            roles.iter().filter_map(|(role, texts)| Some((name(role), texts.get(at)?.clone()))).collect()
        };
        (0..key.map_or(0, |key| roles[key].len())).map(row).collect()
    })
}

fn read(page: &Labelled, names: &[&str]) -> Option<List> {
    let field = |name: &&str| Field { name: (*name).into(), description: None, kind: None, selector: None };
    let query = ListQuery { fields: names.iter().map(field).collect(), ..ListQuery::default() };
    lists::read(&page.page, &query).ok()?.list
}

/// The found rows with the true rows whose key they hold, in order.
fn paired<'a>(list: &'a List, truth: &'a [TrueRow]) -> Vec<(&'a [String], &'a TrueRow)> {
    let texts: Vec<_> = list.rows.iter().map(|row| squeeze(&row.cells.concat())).collect();
    let mut next = 0;
    let pair = |row: &'a TrueRow| {
        let key = squeeze(row.get("key")?);
        let at = (next..texts.len().min(next + 6)).find(|&at| texts[at].contains(&key))?;
        next = at + 1;
        Some((&list.rows[at].cells[..], row))
    };
    truth.iter().filter_map(pair).collect()
}

fn has_field(pairs: &[(&[String], &TrueRow)], column: usize, field: &str) -> bool {
    let shown = pairs
        .iter()
        .filter_map(|(cells, row)| Some((&cells[column], row.get(field).filter(|value| !value.is_empty())?)));
    let hits: Vec<_> = shown.map(|(cell, value)| holds(cell, value)).collect();
    !hits.is_empty() && 10 * hits.iter().filter(|hit| **hit).count() >= 9 * hits.len()
}

/// `text`, or a name with a number after it.
fn says_nothing(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    name == "text" || (!stem.is_empty() && (1..=2).contains(&(name.len() - stem.len())))
}

/// Only pages whose list is found count, so that these figures are the columns' own.
fn marks(page: &Labelled) -> Vec<Mark> {
    let (truth, kind) = (true_rows(page), page.get::<String>("kind").unwrap_or_default());
    let Some(list) = read(page, &[]).filter(|_| !truth.is_empty()) else { return Vec::new() };
    let pairs = paired(&list, &truth);
    if 20 * pairs.len() < 9 * (list.rows.len() + truth.len()) {
        return Vec::new();
    }
    let filled = truth.iter().flatten().filter(|(_, value)| !value.is_empty());
    let fields: std::collections::BTreeSet<_> = filled.map(|(field, _)| field.as_str()).collect();
    let mut marks = Vec::new();
    for field in &fields {
        let is_right = (0..list.columns.len()).any(|column| has_field(&pairs, column, field));
        marks.push(Mark { measure: "fields", is_right, note: (*field).into() });
    }
    for (at, column) in list.columns.iter().enumerate().filter(|_| kind != "table") {
        let value = list.rows.iter().map(|row| &row.cells[at]).find(|cell| !cell.is_empty());
        let note = format!("{} ({:.30})", column.name, value.map_or("", String::as_str));
        marks.push(Mark { measure: "names", is_right: !says_nothing(&column.name), note });
    }
    let absent: Vec<String> = page.get("absent").unwrap_or_default();
    let names: Vec<_> =
        std::iter::once("title").chain(ASKED.into_iter().filter(|name| fields.contains(name))).collect();
    if let Some(asked) = ASKED_ON.contains(&kind.as_str()).then(|| read(page, &names)).flatten() {
        let pairs = paired(&asked, &truth);
        for name in names {
            let column = asked.columns.iter().position(|column| column.name == name);
            let is_right = column.is_some_and(|at| has_field(&pairs, at, if name == "title" { "key" } else { name }));
            let note = format!("{name} ({:.30})", column.map_or("unmatched", |at| &asked.rows[0].cells[at]));
            marks.push(Mark { measure: "asked", is_right, note });
        }
    }
    let absent: Vec<_> = absent
        .iter()
        .map(String::as_str)
        .filter(|name| ASKED.contains(name) && !(*name == "description" && truth[0].contains_key("body")))
        .collect();
    if let Some(asked) =
        (ASKED_ON.contains(&kind.as_str()) && !absent.is_empty()).then(|| read(page, &absent)).flatten()
    {
        let mark = |name: &str| Mark {
            measure: "unmatched",
            is_right: asked.unmatched.iter().any(|own| own == name),
            note: name.into(),
        };
        marks.extend(absent.into_iter().map(mark));
    }
    marks
}

/// The labelled rows are used, so that the roles are learnt whether or not the list is found.
fn choices(page: &Labelled) -> Vec<Choice> {
    let labels: BTreeMap<String, Vec<String>> = page.get("roles").unwrap_or_default();
    let absent: Vec<String> = page.get("absent").unwrap_or_default();
    let span = page.get("rowSpan").unwrap_or(1usize);
    let parts = |index: usize| -> Option<Vec<Node>> {
        let head = page.page.nodes().nth(index)?;
        Some(head.parent()?.child_elements().skip_while(|&part| part < head).take(span).collect())
    };
    let rows: Vec<_> = page.get::<Vec<usize>>("rows").unwrap_or_default().into_iter().filter_map(parts).collect();
    let columns = if labels.is_empty() { Vec::new() } else { lists::role_candidates(&page.page, &rows) };
    let choice = |(at, &(role, _)): (usize, &(Role, Features))| {
        let truth = labels.get(role.name()).or_else(|| labels.get("body").filter(|_| role == Role::Description));
        if truth.is_none() && !absent.iter().any(|name| name == role.name()) {
            return None;
        }
        let candidate = |column: &lists::RoleCandidate| {
            let shown = || column.cells.iter().zip(truth.into_iter().flatten()).filter(|(_, value)| !value.is_empty());
            let is_part = |cell: &str, value: &str| {
                cell.len() > 30
                    && value.len() > 60
                    && squeeze(cell).contains(&squeeze(&value[..value.floor_char_boundary(30)]))
            };
            let hits = shown().filter(|(cell, value)| holds(cell, value) || is_part(cell, value)).count();
            let note = format!("{:.40}", column.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str));
            Candidate { features: column.features[at].1.clone(), is_right: 10 * hits > 6 * shown().count(), note }
        };
        let none = Candidate { features: Features::default(), is_right: truth.is_none(), note: "none".into() };
        Some(Choice {
            measure: role.name(),
            weight: 1.0,
            candidates: std::iter::once(none).chain(columns.iter().map(candidate)).collect(),
        })
    };
    columns.first().into_iter().flat_map(|first| first.features.iter().enumerate()).filter_map(choice).collect()
}
