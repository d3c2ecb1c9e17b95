//! What a site puts around a list that people work through: a pager, a count, a way to sort.

use super::Subject;
use crate::Node;
use crate::lists::controls;
use crate::lists::figures::Strength;
use crate::lists::rows::padding;
use crate::model::Features;
use crate::model::Leaning::For;
use crate::text::words::{Vocabulary, plain};

static TOOLS: Vocabulary = Vocabulary::new(
    "sort|sorted|sorting|order by|filter|filters|sortieren|sortierung|trier|tri|filtrer|filtres|ordenar|filtrar|filtros|ordina|\
     filtri|sorteren|sortera|sortuj|сортировка|сортировать|фильтр|排序|筛选|並び替え|並べ替え|絞り込み|정렬|필터",
);

pub fn add<'p>(list: &Subject<'_, 'p>, features: &mut Features) {
    let (facts, rows) = (list.facts, list.rows);
    let node = |index: usize| facts.page.node(index);
    let near = |reach: usize| move |node: &Node| rows.distance(facts, *node) < reach;
    let after = (rows.end()..facts.page.nodes().len()).take(200).map(node).take_while(near(120));
    let mut captions = after.filter(|node| node.is_visible() && node.content().is_some_and(|text| text.len() < 50));
    let goes_on = captions.any(|text| {
        facts.mass(text).pieces > 0 && (controls::is_more_label(&text.text()) || controls::is_in_pager(text))
    });
    features.add("a pager follows", For, 2.0 * f32::from(list.is_paged));
    features.add("a way to more rows follows", For, goes_on || list.is_paged);

    let count = list.traits.rows as u64;
    let totals = padding::totals_before(facts, rows.start(), count);
    let is_total = |&(strength, total): &(Strength, u64)| strength >= Strength::Counted && total >= count;
    features.add("a total is stated above", For, totals.iter().any(is_total));
    features.add("the number of rows is stated above", For, totals.iter().any(|&(_, total)| total == count));

    let before = (0..rows.start()).rev().take(400).map(node).take_while(near(400));
    let mut captions = before.filter(|node| node.is_visible()).filter_map(Node::content).map(str::trim);
    features.add(
        "can be sorted or filtered",
        For,
        captions.any(|text| (2..40).contains(&text.len()) && TOOLS.starts(&plain(text))),
    );
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn the_next_chapter_is_no_next_page() {
        let with = |address: &str| format!("{}<a href='{address}'>Next</a>", cards(5));
        tells("a pager follows", &with("?page=2"), &with("/manual/install"));
        tells("a way to more rows follows", &format!("{}<button>Load more</button>", cards(5)), &cards(5));
    }

    #[test]
    fn counts_and_tools_stand_above_a_list() {
        let under = |line: &str| format!("<p>{line}</p>{}", cards(5));
        tells("a total is stated above", &under("233 results"), &under("Since 1998"));
        tells("the number of rows is stated above", &under("5 trays"), &under("233 results"));
        tells("can be sorted or filtered", &under("Sort by: price"), &under("All sorts of trays"));
    }
}
