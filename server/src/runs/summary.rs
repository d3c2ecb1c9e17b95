//! A result as an agent is told of it, in under 700 tokens however wide its rows are.

use listwright_protocol::Fault;
use listwright_study::mask;
use serde_json::{Value, json};

use crate::export::{Shape, Table, clip};
use crate::store::{Failed, Record, State, View};

/// By [`tokens`], which errs on the high side.
const BUDGET: usize = 680;
/// While a run is under way, distinct values are counted only up to this many cells.
const LIVE_CELLS: u64 = 200_000;

/// How much to show, from most to least: columns, sample rows, failed pages, characters of a cell.
const SIZES: [(usize, usize, usize, usize); 12] = [
    (60, 3, 5, 120),
    (60, 3, 5, 60),
    (60, 2, 3, 60),
    (60, 1, 3, 60),
    (60, 1, 3, 30),
    (20, 1, 2, 20),
    (16, 1, 2, 20),
    (12, 1, 2, 20),
    (8, 1, 1, 20),
    (5, 1, 1, 16),
    (2, 1, 1, 12),
    (0, 0, 1, 12),
];

/// It blocks.
pub fn of(mut view: View) -> Result<Value, Fault> {
    if view.record.state != State::Running || view.record.rows * view.record.columns.len() as u64 <= LIVE_CELLS {
        view.count_distinct()?;
    }
    let failed = view.failures(0, 5)?;
    let table = Table::new(view, &Shape::default())?;
    let mut sample = Vec::new();
    table.each(0, |row| {
        sample.push(row);
        Ok(sample.len() < 3)
    })?;
    let kept_text = if table.view.record.state == State::Running { Value::Null } else { table.kept_text()? };
    let mut result = Value::Null;
    for size in SIZES {
        result = describe(&table, &sample, &failed, size);
        if !kept_text.is_null() {
            result["keptText"] = kept_text.clone();
        }
        if tokens(&result.to_string()) <= BUDGET {
            break;
        }
    }
    Ok(result)
}

fn describe(table: &Table, sample: &[Vec<Value>], failed: &[Failed], size: (usize, usize, usize, usize)) -> Value {
    let (width, rows, failures, characters) = size;
    let record = &table.view.record;
    let short = |mut value: Value, characters| {
        clip(&mut value, characters);
        value
    };
    let mut result = outline(record);
    let mut add = |name: &str, value: Value| {
        if !value.is_null() && value != json!([]) {
            result[name] = value;
        }
    };
    let facts = &record.facts;
    let message = record.short.as_ref().map(|(_, message)| mask::text(message));
    add("endedBy", json!(record.ended_by.filter(|_| record.complete())));
    add("message", short(json!(message), 300 + 2 * characters));
    add("waitingFor", json!(facts.waiting_for.filter(|_| record.state == State::Running)));
    add("inputs", json!(facts.inputs));
    add("note", json!(facts.note));
    add("cause", json!(record.cause));
    add("pages", record.pages.into());
    add("emptyPages", json!(Some(facts.empty_pages).filter(|&pages| pages > 0)));
    add("stated", facts.stated.into());
    add("duplicates", record.duplicates.into());
    add("browser", json!(facts.browser));
    add("switched", json!(facts.switched));
    add("sourceComplete", json!(facts.source_complete.filter(|complete| !complete)));
    add("otherLists", json!(facts.other_lists));
    add("unmatched", facts.unmatched.iter().take(width.max(10)).map(|name| short(json!(name), 60)).collect());
    add("masked", json!(Some(record.columns.iter().map(|column| column.masked).sum::<u64>()).filter(|&sum| sum > 0)));
    let masked = record.columns.iter().filter(|column| column.masked > 0).take(width.max(10));
    add("maskedColumns", masked.map(|column| short(json!(column.name), 60)).collect());
    add("path", json!(record.path.as_ref().map(|path| path.to_string_lossy())));
    add(if record.path.is_some() { "outCut" } else { "outError" }, short(json!(record.out_note), 400));
    add("rerunOf", json!(record.rerun_of));
    if let Some(changes) = record.changes {
        add("added", changes.added.into());
        add("removed", changes.removed.into());
        add("changed", changes.changed.into());
    }
    let failed = &failed[..failed.len().min(failures)];
    let subject = if facts.inputs.is_some() { "input" } else { "url" };
    let failure = |failed: &Failed| json!({ subject: short(json!(failed.url), 100 + characters), "why": failed.why });
    add("failed", failed.iter().map(failure).collect());

    let mut cuts = Vec::new();
    if record.failures > failed.len() as u64 {
        cuts.push(format!("{} pages failed: results get with failed: true lists them.", record.failures));
    }
    if table.headings.len() > width {
        cuts.push(format!("{} columns in all: results get has the rest.", table.headings.len()));
    }
    add("cut", json!((!cuts.is_empty()).then(|| cuts.join(" "))));

    let columns = table.headings.iter().take(width).map(|heading| {
        let mut column = json!({ "name": short(json!(heading.name), 40 + characters), "type": heading.kind });
        if let Some(stored) = heading.stored.map(|place| &record.columns[place]) {
            column["filled"] = stored.filled.into();
            column["distinct"] = stored.distinct.into();
        }
        column
    });
    result["columns"] = columns.collect();
    let cells =
        |row: &Vec<Value>| row.iter().take(width).map(|value| short(value.clone(), characters)).collect::<Value>();
    result["sample"] = sample.iter().take(rows).map(cells).collect();
    result
}

/// The fields with which every mention of a result starts.
pub fn outline(record: &Record) -> Value {
    let mut result = json!({ "resultId": record.id(), "state": record.state, "complete": record.complete() });
    if let Some((why, _)) = record.short {
        result["why"] = json!(why);
    }
    result["rows"] = record.rows.into();
    result
}

/// An estimate that needs no vocabulary: tokenizers split text where the kind of character changes.
fn tokens(text: &str) -> usize {
    let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit(), byte.is_ascii());
    let same_word = |a: &u8, b: &u8| kind(a) == kind(b) && !b.is_ascii_uppercase();
    let cost = |run: &[u8]| match kind(&run[0]) {
        // A run this long is seldom a word.
        (true, ..) if run.len() > 12 => run.len() * 3 / 5,
        (true, ..) => run.len().div_ceil(6),
        (_, _, true) if run == b" " => 0,
        (_, _, true) => run.len().div_ceil(3),
        _ => run.len().div_ceil(2),
    };
    text.as_bytes().chunk_by(same_word).map(cost).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::testing::{batch, store, stored};

    #[test]
    fn a_small_result_is_shown_whole() {
        let (_home, store) = store();
        let rows: &[&[&str]] = &[&["Mug", "[masked]"], &["Mug", ""], &["Jug", "k=[masked]"], &["Cup", ""]];
        let result = of(stored(&store, batch(&["name", "key"], rows))).unwrap();
        assert_eq!(result["columns"][0], json!({ "name": "name", "type": "text", "filled": 4, "distinct": 3 }));
        assert_eq!(result["sample"], json!(rows[..3]));
        assert_eq!((&result["rows"], &result["masked"]), (&json!(4), &json!(2)));
        assert_eq!(result["maskedColumns"], json!(["key"]));
    }

    #[test]
    fn wide_rows_and_huge_cells_fit_the_budget() {
        let (_home, store) = store();
        for (width, cell) in [(60, "a9F3".repeat(50)), (3, "語".repeat(350_000)), (900, "x".into())] {
            let names: Vec<String> = (0..width).map(|place| format!("Some column {place}")).collect();
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            let result = of(stored(&store, batch(&names, &[&vec![cell.as_str(); width][..]; 3]))).unwrap();
            assert!(tokens(&result.to_string()) <= BUDGET);
            let shown = result["columns"].as_array().unwrap().len();
            assert!(shown >= 3 && (shown == width) == result["cut"].is_null(), "{result}");
        }
    }
}
