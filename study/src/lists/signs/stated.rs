//! The number of rows that the page claims for the whole list. A wrong one would make a whole list
//! read as short, so a doubtful claim is ignored.

use listwright_protocol::lists::Pager;
use serde_json::Value;

use crate::Node;
use crate::dom::facts::{Facts, common_ancestor, is_heading, lineage, number_in, role};
use crate::dom::zones;
use crate::lists::controls;
use crate::lists::figures::{self, Strength, claim};
use crate::lists::rows::{Record, Rows, grid, header, surroundings};
use crate::sorting::Sorting;
use crate::text::words::Vocabulary;

static COUNT_NAMES: Vocabulary = Vocabulary::new("count|total|results|amount");

/// In characters of text between a line and the rows.
const BESIDE: usize = 60;

/// By `aria-rowcount` or `aria-setsize`.
pub fn declared(facts: &Facts, rows: &Rows) -> Option<u64> {
    let first = rows.records.first()?.head;
    let table = grid::table_of(first)
        .filter(|table| table.attribute("aria-rowcount").is_some())
        .or_else(|| grid::grid_of(first));
    let by_rows = table.filter(|_| grid::is_row(first)).and_then(|table| {
        let count = number_in(table, "aria-rowcount")?;
        let headers = grid::outermost(table, &grid::is_row).into_iter().filter(|&row| header::is_header(facts, row));
        let mut indexes: Vec<_> =
            headers.enumerate().map(|(at, row)| number_in(row, "aria-rowindex").unwrap_or(at as i64 + 1)).collect();
        indexes.order_by(Ord::cmp);
        indexes.dedup();
        count.checked_sub(indexes.len() as i64)
    });
    let is_one_set = rows
        .records
        .iter()
        .all(|record| record.head.parent() == first.parent() && record.head.attribute("aria-level").is_none());
    let total = by_rows.or_else(|| number_in(first, "aria-setsize").filter(|_| is_one_set))?;
    u64::try_from(total).ok().filter(|&total| total >= rows.records.len() as u64)
}

#[derive(Default)]
pub struct Total {
    pub exact: Option<u64>,
    pub more_than: Option<u64>,
    pub about: Option<u64>,
    /// The place of the first row, by a range that the rows bear out.
    pub first_row: Option<u64>,
}

/// A line of the rows' own table with a figure under several of its columns.
fn is_line_of_sums(facts: &Facts, rows: &Rows, node: Node) -> bool {
    node.tag() == "tr"
        && grid::table_of(node).is_some_and(|table| table.contains(rows.container))
        && facts.filled_children(node).filter(|&cell| header::has_figures(cell)).count() > 1
}

pub fn total(facts: &Facts, rows: &Rows, pager: &Pager) -> Total {
    const FARTHEST: usize = 1500;
    let shown = rows.records.len() as u64;
    let (mut claims, mut about, mut first_row) = (Vec::new(), None, None);
    for (line, node) in figures::lines(
        facts,
        &mut surroundings(facts, Some(rows)).filter(|&node| rows.distance(facts, node) <= FARTHEST),
    ) {
        let text = line.text();
        about = about.or_else(|| figures::estimate(&text).filter(|_| rows.distance(facts, line) <= 400));
        let bare = || Some((Strength::Bare, bare_total(facts, rows, pager, line)?));
        let Some((strength, total)) = claim(&text, shown).or_else(bare) else { continue };
        // In any language: with other pages to go to, the rows of this one are not all.
        if strength < Strength::Range && total <= shown && (pager.next.is_some() || pager.previous.is_some()) {
            continue;
        }
        let shared = common_ancestor(line, rows.container);
        let own = || lineage(node).take_while(|&outer| outer != shared);
        let is_in_pager = controls::is_in_pager(line);
        let is_elsewhere = own().any(|outer| {
            matches!(outer.tag(), "a" | "button" | "label" | "option")
                || (strength < Strength::Range && matches!(role(outer), "button" | "combobox" | "listbox" | "option"))
                || (strength < Strength::Range && is_line_of_sums(facts, rows, outer))
                || (!is_in_pager
                    && zones::zone_of(outer).is_some()
                    && (strength < Strength::Range || facts.mass(outer).text > 300))
        });
        let distance = rows.distance(facts, line);
        let is_among_rows = (rows.start()..rows.end()).contains(&node.index());
        let is_near = match strength {
            Strength::Range | Strength::Bare => true,
            Strength::Counted | Strength::Floor => {
                distance <= 400 || own().take(3).any(|outer| COUNT_NAMES.names(outer))
            }
            Strength::AnyNoun => {
                let is_named = is_in_pager || own().take(3).any(|outer| COUNT_NAMES.names(outer));
                (distance <= BESIDE && is_named) || bare().is_some()
            }
        };
        if strength == Strength::Range && !is_elsewhere && !is_among_rows {
            first_row = first_row.or(figures::range_start(&text, shown));
        }
        claims.extend((is_near && !is_elsewhere && !is_among_rows).then_some((strength, distance, total)));
    }
    claims.order_by(|one, other| other.0.cmp(&one.0).then(one.1.cmp(&other.1)));
    let worded = claims.first().map(|&(strength, _, total)| (strength, total));
    let (exact, more_than) = match (worded, declared(facts, rows)) {
        (Some((Strength::Floor, floor)), None) => (None, Some(floor)),
        (Some((Strength::Range, total)), _) | (_, Some(total)) | (Some((_, total)), None) => (Some(total), None),
        (None, None) => (None, None),
    };
    Total { exact, more_than, about, first_row }
}

/// In any language, a count directly above a list that goes on, and that has fewer rows so far.
fn bare_total(facts: &Facts, rows: &Rows, pager: &Pager, line: Node) -> Option<u64> {
    let is_above = line.end() <= rows.start() && rows.distance(facts, line) <= BESIDE;
    let text = (pager.next.is_some() && is_above).then(|| line.text())?;
    let count = figures::bare_count(&text).filter(|&count| count > rows.records.len() as u64)?;
    // The 208 of "Peugeot 208 usate" is what was searched for.
    let has = |text: &str| text.split(|mark: char| !mark.is_ascii_digit()).any(|digits| digits.parse() == Ok(count));
    let is_subject = rows.records.iter().filter(|row| row.nodes().filter_map(Node::content).any(has)).nth(1).is_some()
        || line.frame().url.splitn(4, '/').nth(3).is_some_and(has);
    let is_title = lineage(line).take(3).any(is_heading) && !text.starts_with(char::is_numeric);
    (!is_subject && !is_title).then_some(count)
}

/// The length of a JSON-LD `ItemList` that names the first of these rows.
pub fn listed(facts: &Facts, rows: &Rows) -> Option<u64> {
    fn length(value: &Value, first: &Record) -> Option<u64> {
        let Some(items) = value.get("itemListElement").and_then(Value::as_array) else {
            let inner = value
                .as_array()
                .into_iter()
                .flatten()
                .chain(["@graph", "mainEntity"].iter().filter_map(|key| value.get(key)));
            return inner.filter_map(|inner| length(inner, first)).max();
        };
        let item = items.first().map(|item| item.get("item").filter(|inner| inner.is_object()).unwrap_or(item))?;
        let is_named = |node: Node| {
            let said = node.content().map(str::trim).or(node.attribute("href")).filter(|said| said.len() > 3);
            said.is_some_and(|said| item["name"] == said || item["url"] == said)
        };
        let count = value["numberOfItems"].as_u64().or_else(|| value["numberOfItems"].as_str()?.parse().ok());
        (value["@type"] != "BreadcrumbList" && first.nodes().any(is_named))
            .then(|| count.unwrap_or(0).max(items.len() as u64))
    }
    let scripts =
        facts.page.elements().filter(|node| node.tag() == "script").flat_map(Node::children).filter_map(Node::content);
    let documents =
        scripts.filter(|text| text.contains("itemListElement")).filter_map(|text| serde_json::from_str(text).ok());
    documents.filter_map(|document| length(&document, &rows.records[0])).max()
}
