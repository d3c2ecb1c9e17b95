//! Where each reply's rows begin on a page that has loaded several by itself. Equal rows in one reply are all real,
//! while those of two replies may be repeats.

use std::collections::{HashMap, HashSet};

use listwright_protocol::lists::DataQuery;
use serde_json::Value;

use super::list_data::{Cells, Reply, search};

/// The rows of one reply.
struct Load<'v> {
    /// Each by the place of the first row on the page that equals it, with how often it stands there in a row.
    runs: Vec<(usize, usize)>,
    records: &'v [Value],
}

/// The sample has every cell of every row. Gives places in it, last first.
pub fn load_starts(DataQuery { sample, exchanges }: &DataQuery) -> Vec<u32> {
    let rows = &sample.cells;
    let kinds: Vec<_> = rows.iter().map(|row| rows.iter().take_while(|earlier| *earlier != row).count()).collect();
    let cells = telling_cells(rows, &kinds);
    let replies: Vec<_> = exchanges.iter().map(Reply::new).filter(|reply| reply.is_paged).collect();
    let loads: Vec<_> = replies.iter().filter_map(|reply| Load::of(reply, &cells)).collect();
    let found: HashSet<_> = loads.iter().flat_map(|load| &load.runs).map(|&(kind, _)| kind).collect();
    let (mut starts, mut end) = (Vec::new(), rows.len());
    for (at, load) in loads.iter().enumerate().rev() {
        // The latest reply may not be drawn yet.
        let Some(start) = load.start_in(&kinds[..end], &found) else { continue };
        // Rows that look alike may differ in what their records hold besides.
        let shares_records = |earlier: &Load| load.records.iter().any(|record| earlier.records.contains(record));
        let is_all_new = at > 0 && !load.records.is_empty() && !loads[..at].iter().any(shares_records);
        starts.extend((start > 0 && !is_all_new).then_some(start as u32));
        end = start;
    }
    starts
}

/// The texts that only equal rows share.
fn telling_cells<'q>(rows: &'q [Vec<String>], kinds: &[usize]) -> Cells<'q> {
    let mut owners = HashMap::new();
    for (row, &kind) in rows.iter().zip(kinds) {
        for cell in row.iter().filter(|cell| cell.len() > 2) {
            owners.entry(cell.as_str()).or_insert(Some(kind)).take_if(|owner| *owner != kind);
        }
    }
    owners.into_iter().filter_map(|(cell, owner)| Some((cell, owner?))).collect()
}

impl<'v> Load<'v> {
    fn of(reply: &'v Reply, cells: &Cells) -> Option<Self> {
        let Some(json) = &reply.json else { return Self::in_html(&reply.exchange.text, cells) };
        let mut carrier = None;
        search(json, &mut Vec::new(), cells, &mut carrier);
        let carrier = carrier?;
        if let Some(html) = carrier.follow(json)?.0.as_str() {
            return Self::in_html(html, cells);
        }
        let runs = carrier.found.chunk_by(|one, other| one.0 == other.0).map(|run| (run[0].0, run.len()));
        Some(Self { runs: runs.collect(), records: carrier.records })
    }

    /// A row that shows a text twice is counted twice, which at worst keeps a repeat.
    fn in_html(html: &str, cells: &Cells) -> Option<Self> {
        let hits: Vec<_> = html.split(['<', '>']).filter_map(|part| cells.get_key_value(part.trim())).collect();
        let runs = hits.chunk_by(|one, other| one.1 == other.1);
        let runs: Vec<_> = runs.map(|run| (*run[0].1, run.iter().filter(|hit| hit.0 == run[0].0).count())).collect();
        (!runs.is_empty()).then_some(Self { runs, records: &[] })
    }

    /// Where its rows begin, if they are the last of these. Rows that were `found` in no reply are passed over.
    fn start_in(&self, kinds: &[usize], found: &HashSet<usize>) -> Option<usize> {
        self.runs.iter().rev().try_fold(kinds.len(), |end, &(kind, count)| {
            let end = kinds[..end].iter().rposition(|own| found.contains(own))? + 1;
            let length = kinds[..end].iter().rev().take(count).take_while(|&&own| own == kind).count();
            (length > 0).then_some(end - length)
        })
    }
}

#[cfg(test)]
mod tests {
    use listwright_protocol::lists::{Exchange, RowSample};
    use serde_json::json;

    use super::*;

    fn starts(shown: &str, replies: &[String]) -> Vec<u32> {
        let exchange = |(page, text): (usize, &String)| Exchange {
            url: format!("https://a.test/api?page={page}"),
            sent: String::new(),
            text: text.clone(),
            prompted: false,
            failed: false,
        };
        let cells = shown.chars().map(|letter| vec![format!("Jug {letter}"), "Porto".into()]).collect();
        let exchanges = replies.iter().enumerate().map(exchange).collect();
        load_starts(&DataQuery { sample: RowSample { cells, rows: 0 }, exchanges })
    }

    fn html(letters: &str) -> String {
        letters.chars().map(|letter| format!("<tr><td>Jug {letter}</td><td>Porto</td></tr>")).collect()
    }

    #[test]
    fn equal_rows_are_parted_only_where_a_reply_begins() {
        assert_eq!(starts("abccde", &[html("cde")]), [3]);
        assert_eq!(starts("abccde", &[html("ccde")]), [2]);
        assert_eq!(starts("abcbcdde", &[json!({ "html": html("bcd") }).to_string(), html("de")]), [6, 3]);
    }

    #[test]
    fn records_that_differ_are_no_repeats() {
        let page = |ids: [(u8, char); 2]| {
            json!(ids.map(|(id, letter)| json!({ "id": id, "name": format!("Jug {letter}") }))).to_string()
        };
        assert_eq!(starts("abbc", &[page([(1, 'a'), (2, 'b')]), page([(2, 'b'), (3, 'c')])]), [2]);
        assert_eq!(starts("abbc", &[page([(1, 'a'), (2, 'b')]), page([(3, 'b'), (4, 'c')])]), [0; 0]);
    }
}
