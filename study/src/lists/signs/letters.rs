//! An A–Z index that shows one letter's rows at a time.

use std::collections::HashSet;

use listwright_protocol::Address;
use listwright_protocol::lists::{Control, Index, IndexEntry};

use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::links;
use crate::dom::sketch::spread;
use crate::lists::controls::meaning::{Basis, Meaning};
use crate::lists::controls::{self, is_pressable};
use crate::lists::rows::{Record, Rows, surroundings};
use crate::text::words::plain;

const FEWEST_ENTRIES: usize = 4;
/// Fewer rows than this may share an initial by chance.
const FEWEST_FILED_ROWS: usize = 4;
/// In characters of text.
const FARTHEST: usize = 400;
const SAMPLE: usize = 40;

struct Entry<'p> {
    text: Node<'p>,
    /// The first and the last initial that it files; none for "0–9" or "#".
    letters: Option<(char, char)>,
    control: Option<Node<'p>>,
}

pub fn index<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>) -> Option<Index> {
    let near = surroundings(facts, rows).filter(|&node| rows.is_none_or(|rows| rows.distance(facts, node) <= FARTHEST));
    let all: Vec<_> = near.filter_map(|node| entry(facts, node)).collect();
    let mut runs = all.chunk_by(|one, other| {
        let is_list_between =
            rows.is_some_and(|rows| one.text.index() < rows.start() && other.text.index() >= rows.start());
        facts.between(one.text.end(), other.text.index()).text <= 8 && !is_list_between
    });
    let entries = runs.find(|run| is_index(run))?;
    let is_marked = |entry: &&Entry| {
        let own = controls::Control::new(
            facts,
            entry.control.or(entry.text.parent()).unwrap_or(entry.text),
            Meaning::Blank,
            Basis::Words,
        );
        own.is_marked_current(facts) || own.leads_here()
    };
    let marked = match entries.iter().filter(is_marked).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        _ => None,
    };
    let filed = rows.filter(|_| marked.is_none()).and_then(|rows| filed_under(facts, rows, entries));
    let label = |entry: &Entry| entry.text.content().unwrap_or_default().trim().to_uppercase();
    let on_wire = |entry: &Entry| IndexEntry {
        label: label(entry),
        control: entry
            .control
            .map(|node| Control { handle: node.handle(), address: links::target(node).map(Address::new) }),
    };
    Some(Index {
        entries: entries.iter().map(on_wire).collect(),
        current: marked.or(filed).map(label),
        is_marked: marked.is_some() || filed.is_some_and(|entry| entry.control.is_none()),
    })
}

fn entry<'p>(facts: &Facts, text: Node<'p>) -> Option<Entry<'p>> {
    let label = text.content().filter(|label| label.len() < 200)?.trim();
    if label.is_empty() || label.len() > 12 {
        return None;
    }
    let letters = match label.to_lowercase().replace(' ', "").chars().collect::<Vec<_>>()[..] {
        ['#'] | ['0', '-' | '–', '9'] => None,
        [only] if only.is_alphabetic() => Some((only, only)),
        [from, '-' | '–', to] if from.is_alphabetic() && from < to => Some((from, to)),
        _ => return None,
    };
    // A link to a spot on the same page leaves all the rows where they are.
    let jumps = |control: Node| {
        control.attribute("href").is_some_and(|href| href.len() > 1 && href.starts_with('#'))
            && links::target(control).is_none()
    };
    let control = lineage(text).skip(1).take(3).find(|&outer| is_pressable(outer) && facts.mass(outer).pieces <= 2);
    Some(Entry {
        text,
        letters,
        control: control.filter(|&control| !jumps(control) && !controls::is_disabled(facts, control)),
    })
}

/// Mostly in order: an alphabet's own letters need not follow Unicode's.
fn is_index(run: &[Entry]) -> bool {
    let letters: Vec<_> = run.iter().filter_map(|entry| entry.letters).collect();
    let rising = letters.windows(2).filter(|pair| pair[0].1 < pair[1].0).count();
    let usable = run.iter().filter(|entry| entry.control.is_some()).count();
    // A long run of letters is an index even if few of them have rows.
    let is_usable = usable + 1 >= FEWEST_ENTRIES || (usable > 0 && letters.len() >= 2 * FEWEST_ENTRIES);
    letters.len() >= FEWEST_ENTRIES && is_usable && 10 * rising >= 8 * (letters.len() - 1)
}

fn filed_under<'e, 'p>(facts: &Facts<'p>, rows: &Rows<'p>, entries: &'e [Entry<'p>]) -> Option<&'e Entry<'p>> {
    let names: Vec<_> = spread(&rows.records, SAMPLE).map(|record| name_of(facts, record)).collect();
    let first = entries.iter().find_map(|entry| entry.letters);
    let files = |entry: &&Entry| {
        let Some((from, to)) = entry.letters else { return false };
        // A person may be filed under their last name, and a title under its second word.
        let is_filed = |word: &&str| word.starts_with(|initial| (from..=to).contains(&initial));
        let filed: Vec<_> = names.iter().filter_map(|name| name.split(' ').find(is_filed)).collect();
        // A word that every row has, as "Dr" or "Ltd", files none of them.
        let is_varied = 2 * filed.iter().collect::<HashSet<_>>().len() > filed.len().min(6);
        // The letter that an index shows is often no link, and it opens at its first.
        let is_likely = is_varied && (entry.letters == first || names.len() >= FEWEST_FILED_ROWS);
        10 * filed.len() >= 9 * names.len() && (entry.control.is_none() || is_likely)
    };
    entries.iter().filter(files).min_by_key(|entry| entry.control.is_some())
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

    fn letter(href: &str, names: &str) -> Option<String> {
        let index: String = ('A'..='Z')
            .map(|letter| format!("<a href='{}'>{letter}</a> | ", href.replace('_', &letter.to_string())))
            .collect();
        let row = |(room, name)| format!("<li><a href='/p/{room}'>{name}</a> <span>Room {room}</span></li>");
        let reading =
            read(&format!("<p>{index}</p><ul>{}</ul>", names.split(", ").enumerate().map(row).collect::<String>()));
        reading.index?.current
    }

    #[test]
    fn rows_under_one_letter_of_an_index_are_noted() {
        assert_eq!(letter("?from=_", "Baker, Bell, Birch, Boyd, Burns").unwrap(), "B");
        assert_eq!(letter("?from=_", "Abbot, Ames, Auden").unwrap(), "A");
        assert_eq!(letter("javascript:show(`_`)", "Ada Moss, Tom Marsh, Cy Miles, Di Muir, Ed Mead").unwrap(), "M");
    }

    #[test]
    fn an_index_over_all_the_rows_is_not() {
        assert_eq!(letter("?from=_", "Abbot, Bell, Crane, Dyer, Eves"), None);
        assert_eq!(letter("?from=_", "Dr Abbot, Dr Bell, Dr Crane, Dr Frost, Dr Eves"), None);
        assert_eq!(letter("?from=_", "Baker, Bell"), None);
        assert_eq!(letter("#_", "Baker, Bell, Birch, Boyd, Burns"), None);
    }
}
