//! What the mask hides in a page's columns: to let a column through, and to paint it over in a picture.

use listwright_protocol::harvest::{RecordQuery, Search};
use listwright_protocol::lists::ListQuery;
use listwright_protocol::mask::Passing;

use crate::mask::{self, Label};
use crate::text::words::bare;
use crate::{Page, harvest, lists};

/// The values of the columns that the person lets through on this page's site.
pub fn passed(page: &Page, Passing { columns, list, facts }: &Passing) -> Vec<String> {
    let authority = page.top_frame().url.split('/').nth(2).unwrap_or_default();
    let host = authority.rsplit('@').next().unwrap_or_default();
    let host = host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(host, |(host, _)| host);
    let is_here = |site: &str| site == host || host.strip_prefix("www.") == Some(site);
    let names: Vec<_> = columns.iter().filter(|rule| is_here(&rule.host)).map(|rule| bare(&rule.column)).collect();
    if names.is_empty() {
        return Vec::new();
    }
    let mut all = list.as_ref().map(|query| cells(page, query)).unwrap_or_default();
    all.extend(if *facts { self::facts(page) } else { Vec::new() });
    all.into_iter().filter(|(name, _)| names.contains(&bare(name))).map(|(_, value)| value).collect()
}

/// The values of the main list and of the page's record that are masked whole, perhaps for their name alone.
pub fn hidden_by_name(page: &Page) -> Vec<String> {
    let all = cells(page, &ListQuery::default()).into_iter().chain(facts(page));
    all.filter(|(name, value)| Label::of(&[name]).hides(value)).map(|(_, value)| value).collect()
}

/// Each cell with the page's own name for its column. Fields and edits are left out, since an agent can name them.
fn cells(page: &Page, query: &ListQuery) -> Vec<(String, String)> {
    let query = ListQuery { fields: Vec::new(), edits: Vec::new(), ..query.clone() };
    let Some(list) = mask::lifted(|| lists::read(page, &query)).ok().and_then(|reading| reading.list) else {
        return Vec::new();
    };
    let named =
        list.rows.into_iter().flat_map(|row| list.columns.iter().map(|column| column.name.clone()).zip(row.cells));
    named.filter(|(_, cell)| !cell.is_empty()).collect()
}

fn facts(page: &Page) -> Vec<(String, String)> {
    let search = Search { query: RecordQuery { facts: true, ..RecordQuery::default() }, replies: Vec::new() };
    mask::lifted(|| harvest::find(page, &search)).facts.into_iter().map(|fact| (fact.name, fact.value)).collect()
}

#[cfg(test)]
mod tests {
    use listwright_protocol::lists::Field;
    use listwright_protocol::mask::UnmaskedColumn;

    use super::*;

    fn first_row(host: &str, fields: Vec<Field>) -> String {
        let row = |n| format!("<tr><td>Locker {n}<td>0a1b2c3d4e5f{n}<td class=pw>swordfish{n}");
        let rows: String = (1..6).map(row).collect();
        let html = format!("<table><thead><tr><th>Name<th>Access token<th>Password<tbody>{rows}</table>");
        let mut page = Page::from_html_selecting(&html, &[".pw"]);
        let query = ListQuery { fields, ..ListQuery::default() };
        let columns = vec![UnmaskedColumn { host: host.into(), column: "Access token".into() }];
        let values = passed(&page, &Passing { columns, list: Some(query.clone()), facts: false });
        mask::except(&values, || {
            mask::page(&mut page);
            lists::read(&page, &query).unwrap().list.unwrap().rows[0].cells.join("|")
        })
    }

    #[test]
    fn only_that_column_of_that_site_is_let_through() {
        assert_eq!(first_row("example.test", Vec::new()), "Locker 1|0a1b2c3d4e5f1|[masked]");
        assert_eq!(first_row("test", Vec::new()), "Locker 1|[masked]|[masked]");
    }

    #[test]
    fn a_field_gains_nothing_by_taking_the_name() {
        let field = serde_json::json!({ "name": "access_token", "selector": ".pw" });
        assert_eq!(first_row("example.test", vec![serde_json::from_value::<Field>(field).unwrap()]), "[masked]");
    }
}
