//! Generated lists come back whole, and no markup makes a reading panic.

use listwright_protocol::lists::ListQuery;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::testing::{read, read_after, read_with, site};
use crate::Page;

/// The tags of a list, of a row, and of its four fields.
const STYLES: [(&str, &str, [&str; 4]); 5] = [
    ("ul", "li class=item", ["h3", "span class=maker", "span class=town", "b class=price"]),
    ("div", "div", ["h2", "p", "small", "strong"]),
    ("div class=grid", "article", ["div class=a1x", "div class=b2y", "div class=c3z", "div class=d4w"]),
    (
        "section",
        "div class='p-4 flex'",
        ["p class='text-lg'", "p class='text-sm grey'", "p class='text-sm blue'", "p class='bold'"],
    ),
    ("table", "tr", ["td", "td", "td", "td"]),
];
const NOISE: [&str; 4] =
    ["<div class=ad><a href='/ad'>Win a prize</a></div>", "<hr>", "<div hidden>Old row</div>", "<div>Loading…</div>"];

#[derive(Debug, Clone)]
struct Item {
    has_maker: bool,
    has_town: bool,
    noise: Option<usize>,
}

fn items(least: usize) -> impl Strategy<Value = Vec<Item>> {
    let item = (prop::bool::weighted(0.7), prop::bool::weighted(0.7), prop::option::weighted(0.1, 0..NOISE.len()));
    prop::collection::vec(item.prop_map(|(has_maker, has_town, noise)| Item { has_maker, has_town, noise }), least..25)
}

fn values(at: usize, item: &Item) -> [String; 4] {
    let optional = |is_there: bool, text: String| if is_there { text } else { String::new() };
    [
        format!("Oak tray {at}"),
        optional(item.has_maker, format!("Maker {at}")),
        optional(item.has_town, format!("Town {at}")),
        format!("${at}.50"),
    ]
}

fn element(opening: &str, content: &str) -> String {
    format!("<{opening}>{content}</{}>", opening.split(' ').next().unwrap())
}

fn markup(items: &[Item], style: usize, wrappers: usize) -> String {
    let (list, row, fields) = STYLES[style];
    let is_table = list == "table";
    let rows = items.iter().enumerate().map(|(at, item)| {
        let cells = fields.iter().zip(values(at, item)).filter(|(_, value)| is_table || !value.is_empty());
        let cells: String = cells.map(|(tag, value)| element(tag, &value)).collect();
        let cells = (0..if is_table { 0 } else { wrappers }).fold(cells, |inner, _| element("div", &inner));
        element(row, &cells) + item.noise.filter(|_| !is_table).map_or("", |noise| NOISE[noise])
    });
    (0..wrappers).fold(element(list, &rows.collect::<String>()), |inner, _| element("div class=wrap", &inner))
}

/// Every field that some row has is exactly one of the columns.
fn check_whole(reading: listwright_protocol::lists::Reading, items: &[Item]) -> Result<(), TestCaseError> {
    let rows = reading.list.map(|list| list.rows).unwrap_or_default();
    prop_assert_eq!(rows.len(), items.len());
    for field in 0..4 {
        let truth: Vec<_> = items.iter().enumerate().map(|(at, item)| values(at, item)[field].clone()).collect();
        let is_column = |column: usize| rows.iter().map(|row| &row.cells[column]).eq(&truth);
        prop_assert!(
            truth.iter().all(String::is_empty) || (0..rows[0].cells.len()).any(is_column),
            "field {field} of {rows:?}"
        );
    }
    Ok(())
}

const SOUP: [&str; 30] = [
    "<ul>",
    "</ul>",
    "<li>",
    "<li class=item>",
    "<div>",
    "<div class=row>",
    "</div>",
    "<table>",
    "</table>",
    "<tr>",
    "<th rowspan=0>",
    "<td colspan=99999>",
    "<td>",
    "<div role=grid aria-rowcount=-9223372036854775808>",
    "<div role=row aria-rowindex=2>",
    "<div role=gridcell aria-colindex=0>",
    "<a href='?page=2'>",
    "</a>",
    "<button aria-expanded=false>",
    "<details>",
    "<h2>",
    "<dt>",
    "Next",
    "1",
    "2",
    "4294967295",
    "$",
    "Size:",
    "0-18446744073709551615 of 18446744073709551615",
    "İß下一页é ",
];

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_generated_list_comes_back_whole(mut first in items(5), later in items(1), style in 0..STYLES.len(), wrappers in 0..3usize) {
        // Two fields that look alike and never meet in a row cannot be told apart.
        (first[2].has_maker, first[2].has_town) = (true, true);
        let page = markup(&first, style, wrappers);
        check_whole(read(&page), &first)?;
        check_whole(read_after(&page, &markup(&later, style, wrappers)), &later)?;
    }

    #[test]
    fn any_markup_gives_rows_as_wide_as_their_columns(parts in prop::collection::vec(prop::sample::select(&SOUP[..]), 0..40), times in 1..5usize) {
        let html = site(&parts.concat().repeat(times));
        super::survey(&Page::from_html(&html));
        for selector in [None, Some("main".to_owned())] {
            let list = read_with(&html, &ListQuery { selector, ..ListQuery::default() }).list;
            prop_assert!(list.is_none_or(|list| list.rows.iter().all(|row| row.cells.len() == list.columns.len())));
        }
    }
}
