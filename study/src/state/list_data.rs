//! What the replies that a page has fetched say of the list that it shows.

use std::collections::{HashMap, HashSet};

use listwright_protocol::lists::{DataQuery, Exchange, ListData};
use serde_json::Value;

use super::endpoints::{self, is_paging_parameter};
use super::ends::Claims;
use super::is_named_in;
use crate::lists::figures;
use crate::text::notices::says_ended;
use crate::text::words::plain;

const DEEPEST: usize = 8;
/// In bytes. A longer reply may be a whole page of the site, with an empty list.
const LONGEST_NOTICE: usize = 3000;
const ERRORS: &str = "error errors err exception errormessage errorcode fault";
const OUTCOMES: &str = "ok success successful status result";
const CODES: &str = "code status statuscode errno errcode errorcode ret retcode resultcode";
const LOGIN_WORDS: [&str; 8] =
    ["login", "log in", "sign in", "signin", "session", "unauthorized", "unauthenticated", "password"];

/// By the text of a cell, the place of its row in the sample.
pub type Cells<'q> = HashMap<&'q str, usize>;

pub struct Reply<'q> {
    pub exchange: &'q Exchange,
    /// The same for the pages of one list.
    endpoint: String,
    parameters: endpoints::Parameters,
    pub is_paged: bool,
    pub json: Option<Value>,
}

/// Where a reply holds rows of the list: an array of records, or a text of HTML.
pub struct Carrier<'v> {
    /// The keys that lead to it.
    path: Vec<&'v str>,
    pub records: &'v [Value],
    /// The rows of the sample that it holds, each with its place among the records.
    pub found: Vec<(usize, usize)>,
}

pub fn list_data(DataQuery { sample, exchanges }: &DataQuery) -> ListData {
    let cells: Cells = sample
        .cells
        .iter()
        .enumerate()
        .flat_map(|(row, cells)| cells.iter().map(move |cell| (cell.as_str(), row)))
        .collect();
    let replies: Vec<_> = exchanges.iter().map(Reply::new).collect();
    let carriers: Vec<_> = replies.iter().map(|reply| reply.carrier(&cells, &sample.cells)).collect();
    let carrying = || replies.iter().zip(&carriers).filter_map(|(reply, carrier)| Some((reply, carrier.as_ref()?)));
    let mut data = ListData {
        sources: (0..).zip(&carriers).filter(|(_, own)| own.is_some()).map(|(at, _)| at).collect(),
        ..ListData::default()
    };

    // Of several endpoints with these rows, the list's own is the one that brought its last.
    let source =
        carrying().max_by_key(|(_, carrier)| (carrier.found.iter().map(|&(row, _)| row).max(), carrier.found.len()));
    let Some((source, model)) = source else {
        // The first request for more rows may be the one that failed.
        let follows = |reply: &Reply| reply.asks_for_second_page(sample.rows);
        let asked = replies.iter().rfind(|reply| (reply.is_paged && reply.exchange.prompted) || follows(reply));
        let has_failed = |reply: &&Reply| {
            let is_other_page = reply.asks_for_password() || (follows(reply) && reply.is_notice(&cells));
            reply.is_error()
                || (reply.json.is_none() && (is_other_page || reply.breaks_off()))
                || (follows(reply) && reply.exchange.failed)
        };
        return asked.filter(has_failed).map_or(data.clone(), |reply| reply.failure(data));
    };
    let own: Vec<_> = replies.iter().filter(|reply| reply.endpoint == source.endpoint).collect();
    let (mut records, mut has_ended) = (HashSet::new(), false);
    for reply in &own {
        let Some((rows, claims)) = reply.json.as_ref().and_then(|json| model.follow(json)) else { continue };
        has_ended |= claims.more == Some(false) || is_nothing(rows);
        let total = claims.total.map(|total| total as u64).or_else(|| reply.captioned_total());
        data.totals.extend(total.filter(|_| !is_nothing(rows)));
        records.extend(rows.as_array().into_iter().flatten());
    }
    data.has_more = !has_ended
        && source
            .json
            .as_ref()
            .and_then(|json| model.follow(json))
            .is_some_and(|(_, claims)| claims.more == Some(true));
    let leads = carrying().any(|(reply, carrier)| reply.endpoint == source.endpoint && carrier.found.contains(&(0, 0)));
    data.records = (leads && !is_filtered(model, &records, sample.rows)).then_some(records.len() as u64);
    // A feed whose end is in view asks for more by itself. A poll asks again for what it has had.
    let is_repeat = |latest: &Reply| carrying().any(|(reply, _)| reply.parameters == latest.parameters);
    let is_for_more = |latest: &Reply| {
        (latest.exchange.prompted && !latest.exchange.failed) || (latest.is_paged && !is_repeat(latest))
    };
    match own.last().filter(|latest| is_for_more(latest) && latest.lacks_rows(source, model, &cells)) {
        Some(latest) => latest.failure(data),
        None => data,
    }
}

/// Whether the rows that were read are just the records with some value, as under a tab that the page applies itself.
fn is_filtered(shown: &Carrier, records: &HashSet<&Value>, rows: u64) -> bool {
    let found = || shown.found.iter().filter_map(|&(_, place)| shown.records.get(place));
    let members = found().next().and_then(Value::as_object).into_iter().flatten();
    let mut shared = members.filter(|(key, value)| found().all(|record| record.get(key) == Some(value)));
    rows < records.len() as u64
        && shared
            .any(|(key, value)| records.iter().filter(|record| record.get(key) == Some(value)).count() as u64 == rows)
}

fn is_nothing(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        Value::String(text) => text.trim().is_empty(),
        other => other.is_null() || *other == false || *other == 0,
    }
}

impl<'q> Reply<'q> {
    pub fn new(exchange: &'q Exchange) -> Self {
        let (endpoint, parameters) = endpoints::describe(&exchange.url, &exchange.sent);
        let is_paged = parameters.iter().any(|(name, _)| is_paging_parameter(name));
        Self { exchange, endpoint, parameters, is_paged, json: serde_json::from_str(&exchange.text).ok() }
    }

    fn carrier(&self, cells: &Cells, sampled: &[Vec<String>]) -> Option<Carrier<'_>> {
        let mut best = None;
        match &self.json {
            Some(json) => search(json, &mut Vec::new(), cells, &mut best),
            None if self.breaks_off() => {}
            None => {
                best = Some(Carrier { path: Vec::new(), records: &[], found: rows_in_text(&self.exchange.text, cells) })
            }
        }
        best.and_then(|carrier| carrier.in_step(sampled))
    }

    /// From a line such as "11–20 of 30" that comes beside the rows.
    fn captioned_total(&self) -> Option<u64> {
        let texts = self.json.as_ref()?.as_object()?.values().filter_map(Value::as_str);
        texts.filter(|text| text.len() < 120).find_map(figures::range_total)
    }

    fn is_error(&self) -> bool {
        let says = |(key, value): (&String, &Value)| {
            let has_failed = *value == false
                || value.as_str().is_some_and(|word| is_named_in("error fail failed failure", word))
                || value.as_u64().is_some_and(|status| (400..600).contains(&status));
            (is_named_in(ERRORS, key) && !is_nothing(value)) || (is_named_in(OUTCOMES, key) && has_failed)
        };
        self.json.as_ref().and_then(Value::as_object).is_some_and(|members| members.iter().any(says))
            && !says_ended(&plain(&self.exchange.text))
    }

    /// Each site has its own codes, and a reply with rows shows which one means success.
    fn has_other_outcome_than(&self, source: &Reply) -> bool {
        let Some((Value::Object(own), good)) = self.json.as_ref().zip(source.json.as_ref()) else { return false };
        let differs = |(key, value): (&String, &Value)| {
            is_named_in(CODES, key) && good.get(key).is_some_and(|usual| usual.is_number() && usual != value)
        };
        own.iter().any(differs) && !says_ended(&plain(&self.exchange.text))
    }

    /// JSON that ends early, and whose rows the page therefore never showed.
    fn breaks_off(&self) -> bool {
        let text = self.exchange.text.trim_start();
        text.starts_with(['{', '[']) && serde_json::from_str::<Value>(text).is_err_and(|error| error.is_eof())
    }

    fn asks_for_password(&self) -> bool {
        self.exchange.text.replace(['"', '\''], "").contains("type=password")
    }

    /// By its page number, or by an offset of as many `rows` as were read.
    fn asks_for_second_page(&self, rows: u64) -> bool {
        self.parameters.iter().any(|(name, value)| {
            let second = if name.to_lowercase().contains("page") || name == "p" { 2 } else { rows };
            is_paging_parameter(name) && value.parse() == Ok(second)
        })
    }

    /// Whether its text has words, none of the rows, and does not say that they have ended.
    fn says_something_else(&self, cells: &Cells) -> bool {
        let text = &self.exchange.text;
        let pieces = text.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
        let words = pieces.collect::<Vec<_>>().join(" ");
        // Some scripts put no spaces between words.
        let is_sentence =
            words.split_whitespace().nth(1).is_some() || words.chars().filter(|own| !own.is_ascii()).count() > 6;
        is_sentence && !says_ended(&plain(&words)) && rows_in_text(text, cells).is_empty()
    }

    fn is_notice(&self, cells: &Cells) -> bool {
        let text = &self.exchange.text;
        // Rows that equal others are not found by their texts.
        let is_rows = !text.contains("<body") && ["<tr>", "<tr ", "<li>", "<li "].iter().any(|tag| text.contains(tag));
        text.len() <= LONGEST_NOTICE && !is_rows && self.says_something_else(cells)
    }

    /// Whether this has no rows, and is not a way of saying that there are no more.
    fn lacks_rows(&self, source: &Reply, model: &Carrier, cells: &Cells) -> bool {
        let text = &self.exchange.text;
        let Some(json) = &self.json else {
            let is_of_a_kind = source.json.is_none() && is_like(text, &source.exchange.text);
            // Only a feed that fetches whole pages gets one more after its last.
            let is_long_failure = text.len() > LONGEST_NOTICE && (source.json.is_some() || self.asks_for_password());
            let is_failure = self.is_notice(cells) || (is_long_failure && self.says_something_else(cells));
            return self.exchange.failed || self.breaks_off() || (is_failure && !is_of_a_kind);
        };
        match model.follow(json).filter(|_| source.json.is_some()) {
            Some((rows, _)) => is_nothing(rows) && (self.is_error() || self.has_other_outcome_than(source)),
            None => {
                self.is_error()
                    || !(is_nothing(json) || Claims::around([json], 0).more == Some(false) || says_ended(&plain(text)))
            }
        }
    }

    fn failure(&self, data: ListData) -> ListData {
        let text = plain(&format!("{:.2000}", self.exchange.text));
        let signed_out =
            self.asks_for_password() || (self.json.is_some() && LOGIN_WORDS.iter().any(|word| text.contains(word)));
        ListData { failed: true, signed_out, ..data }
    }
}

/// Whether two pieces of HTML begin with the same element.
fn is_like(one: &str, other: &str) -> bool {
    let opening = |html: &str| {
        html.trim_start().split('>').next().map(|tag| tag.replace(|digit: char| digit.is_ascii_digit(), ""))
    };
    opening(one) == opening(other) && !opening(one).is_some_and(|tag| tag.to_lowercase().starts_with("<!doctype"))
}

fn rows_in_text(text: &str, cells: &Cells) -> Vec<(usize, usize)> {
    let mut rows: Vec<_> = text.split(['<', '>']).filter_map(|part| cells.get(part.trim()).copied()).collect();
    rows.dedup();
    rows.into_iter().map(|row| (row, usize::MAX)).collect()
}

fn row_of(record: &Value, cells: &Cells, depth: usize) -> Option<usize> {
    match record {
        Value::String(html) if html.starts_with('<') => rows_in_text(html, cells).first().map(|&(row, _)| row),
        Value::String(text) => cells.get(text.trim()).copied(),
        Value::Array(items) if depth > 0 => items.iter().find_map(|item| row_of(item, cells, depth - 1)),
        Value::Object(members) if depth > 0 => members.values().find_map(|member| row_of(member, cells, depth - 1)),
        _ => None,
    }
}

pub fn search<'v>(value: &'v Value, path: &mut Vec<&'v str>, cells: &Cells, best: &mut Option<Carrier<'v>>) {
    let (records, found) = match value {
        Value::Object(members) if path.len() < DEEPEST => {
            for (key, member) in members {
                path.push(key);
                search(member, path, cells, best);
                path.pop();
            }
            return;
        }
        Value::Array(records) => (
            &records[..],
            records.iter().enumerate().filter_map(|(place, record)| Some((row_of(record, cells, 4)?, place))).collect(),
        ),
        Value::String(html) if html.contains('<') => (&[][..], rows_in_text(html, cells)),
        _ => return,
    };
    if found.len() > best.as_ref().map_or(0, |best| best.found.len()) {
        *best = Some(Carrier { path: path.clone(), records, found });
    }
}

impl Carrier<'_> {
    /// Keeps the rows that follow one another here as they do on the page. Other records may share a text with a row by
    /// chance, and a table of authors or an index for searching has some of the texts too.
    fn in_step(self, sampled: &[Vec<String>]) -> Option<Self> {
        // A last page may have a single row.
        if self.records.len() <= 1 && matches!(self.found[..], [(row, _)] if row + 1 == sampled.len()) {
            return Some(self);
        }
        // Equal rows have no text of their own, and so are never found.
        let is_step = |pair: &&[(usize, usize)]| {
            let (low, high) = (pair[0].0.min(pair[1].0), pair[0].0.max(pair[1].0));
            low < high && pair[1].1 - pair[0].1 <= high - low && sampled[low + 1..high].iter().all(Vec::is_empty)
        };
        let mut found: Vec<_> = self.found.windows(2).filter(is_step).flatten().copied().collect();
        found.dedup();
        let rows: HashSet<_> = self.found.iter().map(|&(row, _)| row).collect();
        (!found.is_empty() && 10 * found.len() >= 7 * rows.len()).then_some(Self { found, ..self })
    }

    /// What another reply has in this one's place, and what it says around that.
    pub fn follow<'j>(&self, mut json: &'j Value) -> Option<(&'j Value, Claims)> {
        let mut around = Vec::new();
        for key in &self.path {
            around.push(json);
            json = json.get(key)?;
        }
        Some((
            json,
            Claims::around(around.into_iter().rev().take(2), json.as_array().map_or(self.found.len(), Vec::len)),
        ))
    }
}

#[cfg(test)]
mod tests {
    use listwright_protocol::lists::RowSample;
    use serde_json::json;

    use super::*;

    fn records(numbers: std::ops::RangeInclusive<u64>) -> Vec<Value> {
        numbers.map(|n| json!({ "id": n, "name": format!("Jug {n}"), "open": n <= 6 })).collect()
    }

    /// What the replies say of a list of which the first `rows` were read.
    fn heard(rows: u64, replies: &[String]) -> ListData {
        let exchange = |(page, text): (usize, &String)| Exchange {
            url: format!("https://a.test/api?page={page}"),
            sent: String::new(),
            text: text.clone(),
            prompted: true,
            failed: false,
        };
        let sample = RowSample { cells: (1..=rows).map(|n| vec![format!("Jug {n}")]).collect(), rows };
        list_data(&DataQuery { sample, exchanges: replies.iter().enumerate().map(exchange).collect() })
    }

    #[test]
    fn totals_flags_and_records_are_witnesses() {
        let page = |from, more| {
            json!({ "meta": { "total": 30, "hasMore": more }, "items": records(from..=from + 4) }).to_string()
        };
        let data = heard(10, &[page(1, true), page(6, true)]);
        assert_eq!(
            (data.totals, data.has_more, data.records, data.sources),
            (vec![30, 30], true, Some(10), vec![0, 1])
        );
        assert!(!heard(10, &[page(1, true), page(6, false)]).has_more);
        assert_eq!(heard(8, &[json!(records(1..=12)).to_string()]).records, Some(12));
    }

    #[test]
    fn an_empty_reply_with_another_code_than_the_full_ones_has_failed() {
        let first = json!({ "ret": 1, "items": records(1..=5) }).to_string();
        let fails = |ret: u32| heard(5, &[first.clone(), json!({ "ret": ret, "items": [] }).to_string()]).failed;
        assert_eq!([fails(1), fails(7003)], [false, true]);
    }

    #[test]
    fn a_record_may_be_the_markup_of_its_row() {
        let rows: Vec<_> = (1..=5).map(|n| format!("<li><b>Jug {n}</b></li>")).collect();
        let replies = [json!({ "ret": 1, "items": rows }), json!({ "ret": 9, "items": null })];
        assert!(heard(5, &replies.map(|reply| reply.to_string())).failed);
    }

    #[test]
    fn a_feed_that_asks_for_more_by_itself_may_fail_unprompted() {
        let fails = |requests: &[(&str, Option<&str>)]| {
            let exchange = |&(query, text): &(&str, Option<&str>)| Exchange {
                url: format!("https://a.test/api?{query}"),
                sent: String::new(),
                text: text.unwrap_or_default().into(),
                prompted: false,
                failed: text.is_none(),
            };
            let sample = RowSample { cells: (1..=5).map(|n| vec![format!("Jug {n}")]).collect(), rows: 5 };
            list_data(&DataQuery { sample, exchanges: requests.iter().map(exchange).collect() }).failed
        };
        let first = json!(records(1..=5)).to_string();
        assert!(fails(&[("page=1", Some(&first)), ("page=2", None)]));
        assert!(fails(&[("offset=5", None)]) && fails(&[("page=2", Some("<p>接続できませんでした</p>"))]));
        let cut = Some(r#"{"items":[{"name":"Pan"#);
        assert!(fails(&[("page=2", cut)]) && fails(&[("page=1", Some(&first)), ("page=2", cut)]));
        assert!(!fails(&[("page=1", Some(&first)), ("page=1", None)]) && !fails(&[("page=1", None)]));
    }

    #[test]
    fn records_that_the_page_filters_or_only_looks_up_are_not() {
        assert_eq!(heard(6, &[json!(records(1..=12)).to_string()]).records, None);
        let others = json!({ "total": 900, "items": [{ "name": "Jug 5" }, { "name": "Pan" }, { "name": "Jug 2" }] });
        assert_eq!(heard(6, &[others.to_string()]), ListData::default());
    }

    #[test]
    fn a_reply_without_rows_is_the_end_only_if_it_says_so() {
        let first = json!({ "items": records(1..=5) }).to_string();
        let fails = |text: &str| heard(5, &[first.clone(), text.into()]).failed;
        for end in [r#"{"items":[]}"#, "{}", r#"{"done":true}"#, "", r#"{"message":"No more results"}"#] {
            assert!(!fails(end), "{end}");
        }
        for error in
            [r#"{"virhe":"Tietokanta ei vastaa"}"#, r#"{"items":[],"success":false}"#, "<h1>Palvelu ei vastaa</h1>"]
        {
            assert!(fails(error), "{error}");
        }
        assert!(heard(5, &[r#"{"error":"Please log in"}"#.into()]).signed_out);
    }
}
