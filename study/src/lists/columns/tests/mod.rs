mod cutting;
mod names;
mod reading;

use listwright_protocol::lists::{Field, ListQuery, Reading};

use crate::lists::testing::{lines, read_with, site};

/// Reads the rows of class `row`, so that a test does not depend on the list being found.
fn read_rows(html: &str, query: ListQuery) -> Reading {
    read_with(&site(html), &ListQuery { selector: Some(".row".into()), ..query })
}

fn rows_of(html: &str) -> Vec<String> {
    lines(&read_rows(html, ListQuery::default()))
}

fn asking(names: &[&str]) -> ListQuery {
    let field = |name: &&str| Field { name: (*name).into(), description: None, kind: None, selector: None };
    ListQuery { fields: names.iter().map(field).collect(), ..ListQuery::default() }
}

/// The values of the column with a name.
#[track_caller]
fn column(lines: &[String], name: &str) -> Vec<String> {
    let at = lines[0].split('|').position(|own| own == name).unwrap_or_else(|| panic!("no {name} in {lines:#?}"));
    lines[1..].iter().map(|line| line.split('|').nth(at).unwrap().to_owned()).collect()
}

fn cells(header: &str, values: &[&str]) -> String {
    let row = |(at, value): (usize, &&str)| format!("<tr class=row><td>Boat {at}<td>{value}");
    format!("<table><tr><th>Name<th>{header}{}</table>", values.iter().enumerate().map(row).collect::<String>())
}

fn cards(values: &[&str]) -> String {
    values.iter().enumerate().map(|(at, value)| format!("<div class=row><h3>Boat {at}</h3>{value}</div>")).collect()
}
