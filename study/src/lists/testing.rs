//! A page in, a table out: the checks that the tests of this folder share.

use listwright_protocol::lists::{ListQuery, Reading};

use crate::Page;

/// Content in the middle of a site's usual furniture.
pub fn site(main: &str) -> String {
    let names = ["Home", "Kitchen", "Garden", "Office", "Lighting", "Gifts", "Outlet", "Help", "About us", "Careers"];
    let menu: String = names.iter().map(|name| format!("<li><a href='/{name}'>{name}</a></li>")).collect();
    format!(
        "<header><nav><ul>{menu}</ul></nav></header><main><h1>Things</h1>{main}</main><footer><ul>{menu}</ul></footer>"
    )
}

/// Markup for each number of a range; a `#` in the pattern stands for the number.
pub fn each(numbers: std::ops::RangeInclusive<usize>, pattern: &str) -> String {
    numbers.map(|number| pattern.replace('#', &number.to_string())).collect()
}

pub const CARD: &str = "<li class='item'><h3><a href='/p/#'>Oak tray #</a></h3><span class='maker'>Maker #</span> <b class='price'>$#.50</b></li>";

pub fn cards(numbers: std::ops::RangeInclusive<usize>) -> String {
    format!("<ul class='results'>{}</ul>", each(numbers, CARD))
}

pub fn read_with(html: &str, query: &ListQuery) -> Reading {
    let fields = query.fields.iter().filter_map(|field| field.selector.as_deref()?.split('@').next());
    let selectors: Vec<_> = query.selector.iter().chain(&query.next).map(String::as_str).chain(fields).collect();
    let page = Page::from_html_selecting(html, &selectors);
    let reading = super::read(&page, query).unwrap();
    if query.selector.is_none() && query.recipe.is_none() {
        save_for_fitting(html, reading.list.as_ref().map_or(0, |list| list.rows.len()), false);
    }
    reading
}

/// With `LISTWRIGHT_CASES=FOLDER`, the tests' pages become a corpus, so that fitting again keeps what they show.
fn save_for_fitting(html: &str, rows: usize, is_expected: bool) {
    let Some(folder) = std::env::var_os("LISTWRIGHT_CASES").map(std::path::PathBuf::from) else { return };
    let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
    let path = folder.join(format!("{test}-{:08x}", crate::dom::sketch::hash(html)));
    // What was found is right only while the tests pass, so it replaces no earlier label.
    if is_expected || !path.with_extension("json").exists() {
        let label = serde_json::json!({ "site": test, "list": if rows == 0 { "none" } else { "rows" }, "count": rows, "required": true });
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(path.with_extension("snap"), crate::page::pack(html, &[])).unwrap();
        std::fs::write(path.with_extension("json"), label.to_string()).unwrap();
    }
}

/// Each content gives so many rows; 0 stands for no list. Fitting learns from these even while they fail.
#[track_caller]
pub fn expect_rows(cases: &[(&str, usize)]) {
    cases.iter().for_each(|&(main, rows)| save_for_fitting(&site(main), rows, true));
    for &(main, rows) in cases {
        assert_eq!(summary(main).0, rows, "{main}");
    }
}

pub fn read(main: &str) -> Reading {
    read_with(&site(main), &ListQuery::default())
}

/// A later page, under the recipe of the first.
pub fn read_after(first: &str, later: &str) -> Reading {
    let recipe = read(first).list.expect("the first page has a list").recipe;
    read_with(&site(later), &ListQuery { recipe: Some(recipe), ..ListQuery::default() })
}

/// The names of the columns, then each row, with `|` between cells and addresses cut to their paths.
pub fn lines(reading: &Reading) -> Vec<String> {
    let Some(list) = &reading.list else { return Vec::new() };
    let names = list.columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>();
    let rows = std::iter::once(&names).chain(list.rows.iter().map(|row| &row.cells));
    rows.map(|cells| cells.join("|").replace("https://example.test", "")).collect()
}

pub fn table(main: &str) -> Vec<String> {
    lines(&read(main))
}

/// The number of rows, and the first of them.
pub fn summary(main: &str) -> (usize, String) {
    let lines = table(main);
    (lines.len().saturating_sub(1), lines.get(1).cloned().unwrap_or_default())
}
