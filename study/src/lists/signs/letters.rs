//! An A–Z index that shows one letter's rows at a time.

use std::collections::HashSet;

use listwright_protocol::lists::FEWEST_FILED_ROWS;

use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::links;
use crate::dom::sketch::spread;
use crate::lists::controls;
use crate::lists::rows::{Record, Rows, surroundings};
use crate::text::words::plain;

const FEWEST_LETTERS: usize = 10;
/// In characters of text.
const FARTHEST: usize = 400;
const SAMPLE: usize = 40;

/// The letter of a nearby index under which all the rows are filed.
pub fn shown<'p>(facts: &Facts<'p>, rows: &Rows<'p>) -> Option<char> {
    if rows.records.len() < FEWEST_FILED_ROWS {
        return None;
    }
    let index = index_near(facts, rows)?;
    let names: Vec<_> = spread(&rows.records, SAMPLE).map(|record| name_of(facts, record)).collect();
    index.into_iter().find(|&letter| {
        // A person may be filed under their last name, and a title under its second word.
        let filed: Vec<_> =
            names.iter().filter_map(|name| name.split(' ').find(|word| word.starts_with(letter))).collect();
        // A word that every row has, as "Dr" or "Ltd", files none of them.
        let is_varied = 2 * filed.iter().collect::<HashSet<_>>().len() > filed.len().min(6);
        10 * filed.len() >= 9 * names.len() && is_varied
    })
}

fn index_near<'p>(facts: &Facts<'p>, rows: &Rows<'p>) -> Option<Vec<char>> {
    let near = surroundings(facts, Some(rows)).filter(|&node| rows.distance(facts, node) <= FARTHEST);
    let letters: Vec<_> = near.filter_map(|node| Some((node, lone_letter(node)?))).collect();
    let mut runs = letters.chunk_by(|(one, earlier), (other, later)| {
        earlier < later && facts.between(one.end(), other.index()).text <= 8
    });
    let index = runs.find(|run| run.iter().filter(|(node, _)| leads_to_other_rows(*node)).count() >= FEWEST_LETTERS)?;
    Some(index.iter().map(|&(_, letter)| letter).collect())
}

fn lone_letter(node: Node) -> Option<char> {
    let mut characters = node.content().filter(|text| text.len() < 200)?.trim().chars();
    characters.next().filter(|letter| letter.is_alphabetic() && characters.next().is_none())?.to_lowercase().next()
}

/// A link to a spot on the same page leaves all the rows where they are.
fn leads_to_other_rows(letter: Node) -> bool {
    let jumps = |control: Node| {
        let spot = control.attribute("href").and_then(|href| href.strip_prefix('#'));
        spot.is_some_and(|spot| !spot.is_empty()) && links::target(control).is_none()
    };
    lineage(letter).skip(1).take(3).find(|&outer| controls::is_pressable(outer)).is_some_and(|control| !jumps(control))
}

/// A row's first words: some tables begin with a number or a code.
fn name_of(facts: &Facts, record: &Record) -> String {
    let texts = record.nodes().filter(|&node| facts.mass(node).pieces > 0).filter_map(Node::content);
    let worded = texts.filter(|text| text.contains(char::is_alphabetic)).take(2);
    plain(&worded.flat_map(|text| text.split_whitespace().take(4)).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use crate::lists::testing::read;

    fn letter(href: &str, names: &str) -> Option<char> {
        let index: String = ('A'..='Z')
            .map(|letter| format!("<a href='{}'>{letter}</a> | ", href.replace('_', &letter.to_string())))
            .collect();
        let row = |(room, name)| format!("<li><a href='/p/{room}'>{name}</a> <span>Room {room}</span></li>");
        read(&format!("<p>{index}</p><ul>{}</ul>", names.split(", ").enumerate().map(row).collect::<String>())).letter
    }

    #[test]
    fn rows_under_one_letter_of_an_index_are_noted() {
        assert_eq!(letter("?from=_", "Baker, Bell, Birch, Boyd, Burns"), Some('b'));
        assert_eq!(letter("javascript:show(`_`)", "Ada Moss, Tom Marsh, Cy Miles, Di Muir, Ed Mead"), Some('m'));
    }

    #[test]
    fn an_index_over_all_the_rows_is_not() {
        assert_eq!(letter("?from=_", "Abbot, Bell, Crane, Dyer, Eves"), None);
        assert_eq!(letter("?from=_", "Dr Abbot, Dr Bell, Dr Crane, Dr Frost, Dr Eves"), None);
        assert_eq!(letter("?from=_", "Baker, Bell"), None);
        assert_eq!(letter("#_", "Baker, Bell, Birch, Boyd, Burns"), None);
    }
}
