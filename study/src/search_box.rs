//! The field through which a site is searched.

use crate::page::Flags;
use crate::{Node, Page};

const NAMES: [&str; 9] = ["q", "s", "k", "query", "term", "text", "keyword", "keywords", "wd"];
const WORDS: [&str; 15] = [
    "search",
    "query",
    "keyword",
    "such",
    "recherch",
    "busca",
    "cerca",
    "zoek",
    "pesquis",
    "szuka",
    "sök",
    "поиск",
    "搜索",
    "検索",
    "검색",
];

pub fn find(page: &Page) -> Option<Node<'_>> {
    let is_text_field = |node: &Node| {
        node.tag() == "input"
            && matches!(node.attribute("type"), None | Some("text" | "search"))
            && !node.has(Flags::DISABLED)
    };
    let scored = page.elements().filter(is_text_field).map(|field| (score(field), field));
    scored.filter(|(score, _)| *score > 1).rev().max_by_key(|(score, _)| *score).map(|(_, field)| field)
}

fn score(field: Node) -> u32 {
    let says_search = |node: Node| {
        let texts =
            ["name", "id", "placeholder", "aria-label", "action"].into_iter().filter_map(|name| node.attribute(name));
        texts.map(str::to_lowercase).any(|text| WORDS.iter().any(|word| text.contains(word)))
    };
    let signs = [
        field.attribute("type") == Some("search") || field.attribute("role") == Some("searchbox"),
        field.ancestors().any(|node| node.tag() == "search" || node.attribute("role") == Some("search")),
        field.attribute("name").is_some_and(|name| NAMES.contains(&name)),
        says_search(field) || field.ancestors().find(|node| node.tag() == "form").is_some_and(says_search),
    ];
    2 * signs.into_iter().map(u32::from).sum::<u32>() + u32::from(field.is_visible())
}

#[test]
fn a_search_box_is_told_from_other_fields() {
    let found = |html: &str| find(&Page::from_html(html)).and_then(|field| field.attribute("name")).map(str::to_owned);
    assert_eq!(found(r#"<input name="email"><input name="w" placeholder="Artikel suchen">"#).as_deref(), Some("w"));
    assert_eq!(found(r#"<input name="city"><input name="txtKeyword">"#).as_deref(), Some("txtKeyword"));
    assert_eq!(found(r#"<input name="email"><input name="city">"#), None);
}
