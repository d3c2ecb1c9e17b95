//! A job's starting points: one address, the values of `each`, or the rows of a result.

use listwright_protocol::lists::{Column, Kind};
use listwright_protocol::{Address, Code, Fault, MASKED};
use listwright_study::mask;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::store::View;
use crate::urls;

const MOST_INPUTS: usize = 10_000;
pub const INPUT: &str = "input";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inputs {
    /// The columns that each list's rows begin with.
    pub columns: Vec<Column>,
    pub all: Vec<Input>,
    /// The page that the values come from, where they were not typed.
    pub taken_from: Option<Address>,
    pub is_partial: bool,
    /// The values are addresses that were typed, so their lists need not be alike.
    pub may_differ: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Input {
    pub start: Option<Address>,
    pub value: String,
    /// The value, masked.
    pub label: String,
    pub cells: Vec<String>,
}

/// Replaces each `{name}` by what `value` gives for the name and the text before it.
pub fn fill(pattern: &str, mut value: impl FnMut(&str, &str) -> Result<String, Fault>) -> Result<String, Fault> {
    let (mut filled, mut rest) = (String::new(), pattern);
    while let Some((before, (name, after))) =
        rest.split_once('{').and_then(|(one, two)| Some((one, two.split_once('}')?)))
    {
        filled += before;
        // An address may hold JSON.
        filled += &if name.contains(['"', ':', '{']) { format!("{{{name}}}") } else { value(name, &filled)? };
        rest = after;
    }
    Ok(filled + rest)
}

/// A value that begins the pattern is an address itself.
fn in_address(value: &str, before: &str) -> String {
    if before.is_empty() {
        return value.trim_end_matches('/').to_owned();
    }
    url::form_urlencoded::byte_serialize(value.as_bytes()).collect::<String>().replace('+', "%20")
}

pub fn no_column<'c>(name: &str, columns: impl IntoIterator<Item = &'c Column>) -> Fault {
    let names: Vec<_> = columns.into_iter().map(|column| column.name.as_str()).collect();
    Code::BadArgument.because(format!("There is no column \"{name:.80}\". Use one of: {:.1000}.", names.join(", ")))
}

fn check_count(inputs: usize) -> Result<(), Fault> {
    if inputs <= MOST_INPUTS {
        return Ok(());
    }
    Err(Code::TooLarge.because(format!("A job takes at most {MOST_INPUTS} inputs, not {inputs}. Split them.")))
}

fn input_column() -> Column {
    Column { key: INPUT.into(), name: INPUT.into(), kind: Kind::Text }
}

impl Inputs {
    pub fn are_many(&self) -> bool {
        !self.columns.is_empty()
    }

    pub fn one(start: Address) -> Self {
        Self { all: vec![Input { start: Some(start), ..Input::default() }], ..Self::default() }
    }

    /// With no `url`, the values are addresses.
    pub fn of_values(values: &[String], url: Option<&str>) -> Result<Self, Fault> {
        check_count(values.len())?;
        let mut inputs = Self { columns: vec![input_column()], may_differ: url.is_none(), ..Self::default() };
        for value in values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()) {
            let put = |name: &str, before: &str| match name {
                "" => Ok(in_address(value, before)),
                _ => Err(Code::BadArgument
                    .because(format!("{{{name:.80}}} names a column, which needs `resultId`. Use {{}}."))),
            };
            let start = urls::address(&url.map_or_else(|| Ok(value.to_owned()), |url| fill(url, put))?)?;
            let label = mask::text(value).into_owned();
            inputs.all.push(Input { start: Some(start), value: value.into(), cells: vec![label.clone()], label });
        }
        if inputs.all.is_empty() {
            return Err(Code::BadArgument.because("`each` is empty. Give at least one value."));
        }
        Ok(inputs)
    }

    /// It blocks.
    pub fn of_result(view: &View, column: Option<&str>, url: Option<&str>) -> Result<Self, Fault> {
        let record = &view.record;
        check_count(record.rows as usize)?;
        let stored: Vec<Column> = record.columns.iter().map(|column| column.column()).collect();
        let place_of = |name: &str| {
            let place = stored.iter().position(|column| column.name.to_lowercase() == name.trim().to_lowercase());
            place.ok_or_else(|| no_column(name, &stored))
        };
        let named = column.map(place_of).transpose()?;
        let kept = stored.iter().map(|column| Column { key: format!("parent:{}", column.name), ..column.clone() });
        let columns = [input_column()].into_iter().chain(kept).collect();
        let is_partial = !record.complete() || record.facts.source_complete == Some(false);
        let mut inputs = Self { columns, is_partial, ..Self::default() };
        view.each(0, |row| {
            let link = row.link.as_ref().map_or("", Address::expose);
            let value = named.map_or(link, |place| &row.cells[place]);
            let mut is_usable = !value.is_empty() || url.is_some_and(|url| url.contains('{') && !url.contains("{}"));
            let put = |name: &str, before: &str| {
                let cell = match place_of(name) {
                    _ if name.is_empty() => value,
                    // The row's own link is whole, where its cell may be masked.
                    Ok(place) if row.cells[place] == mask::text(link) => link,
                    Err(_) if name == "link" => link,
                    place => &row.cells[place?],
                };
                is_usable &= !cell.is_empty();
                Ok(in_address(cell, before))
            };
            let address = url.map_or_else(|| Ok(value.to_owned()), |url| fill(url, put))?;
            let start = match url {
                _ if !is_usable || address.contains(MASKED) => None,
                _ if address.starts_with('/') => {
                    Url::parse(row.source.expose()).and_then(|page| page.join(&address)).ok()
                }
                None if !address.starts_with("http") => None,
                _ => urls::parse(&address).ok(),
            };
            let label = mask::text(if value.is_empty() { &address } else { value }).into_owned();
            let cells = [label.clone()].into_iter().chain(row.cells.iter().cloned()).collect();
            inputs.all.push(Input { start: start.map(Address::new), value: value.into(), label, cells });
            inputs.taken_from.get_or_insert(row.source);
            Ok(true)
        })?;
        if inputs.all.iter().all(|input| input.start.is_none()) {
            let fix = "Name a column of URLs in `column`, or give a URL with {}";
            return Err(Code::NoMatch.because(format!("No row of {} has a URL. {fix}.", record.id())));
        }
        // A host that the caller wrote out is theirs to choose.
        let names_host = url.is_some_and(|url| url.splitn(4, '/').take(3).all(|part| !part.contains('{')));
        inputs.taken_from.take_if(|_| names_host);
        Ok(inputs)
    }
}

#[test]
fn a_value_is_encoded_and_stays_in_its_place() {
    let inputs = Inputs::of_values(&["a&b c/#é".into(), " ".into()], Some("shop.test/?q={}&f={\"a\":1}")).unwrap();
    let starts: Vec<_> = inputs.all.iter().flat_map(|input| &input.start).map(Address::expose).collect();
    assert_eq!(starts, ["https://shop.test/?q=a%26b%20c%2F%23%C3%A9&f={%22a%22:1}"]);
}
