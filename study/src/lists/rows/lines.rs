//! Rows that are lines of bare text between `<br>`s.

use super::Record;
use crate::Node;
use crate::dom::facts::Facts;
use crate::page::Flags;

const FEWEST_LINES: usize = 4;

/// The rows, if an element is mostly lines. Lines that have a link each are found as runs of those links.
pub fn find<'p>(facts: &Facts<'p>, parent: Node<'p>) -> Option<Vec<Record<'p>>> {
    parent.children().filter(|child| child.tag() == "br").nth(FEWEST_LINES - 2)?;
    let rows = records(facts, parent);
    let mass = rows.iter().map(|row| row.mass(facts)).reduce(|sum, mass| sum + mass)?;
    let is_most = 2 * mass.text > facts.mass(parent).text;
    (rows.len() >= FEWEST_LINES && is_most && 2 * (mass.links + mass.images) < rows.len()).then_some(rows)
}

/// Where empty lines part the text into several stanzas, as in a page of addresses, each stanza is a row.
pub fn records<'p>(facts: &Facts<'p>, parent: Node<'p>) -> Vec<Record<'p>> {
    if !parent.children().any(|child| child.tag() == "br") {
        return Vec::new();
    }
    let is_break = |node: &Node| node.tag() == "br" || node.has(Flags::BLOCK);
    let parts: Vec<_> = parent
        .children()
        .filter(|&child| (child.is_visible() && is_break(&child)) || !facts.mass(child).is_empty())
        .collect();
    let stanzas: Vec<_> = parts
        .chunk_by(|one, next| !(one.has(Flags::BLOCK) || next.has(Flags::BLOCK) || (is_break(one) && is_break(next))))
        .filter_map(|stanza| Some(&stanza[stanza.iter().position(|part| !is_break(part))?..]))
        .collect();
    let height = |stanza: &[Node]| stanza.split(is_break).filter(|line| !line.is_empty()).count();
    let are_rows = stanzas.len() >= 3 && stanzas.iter().all(|stanza| height(stanza) <= 6);
    let rows: Vec<_> = if are_rows { stanzas } else { parts.split(is_break).collect() };
    let record = |row: &[Node<'p>]| {
        let (&head, rest) = row.split_first()?;
        Some(Record { head, rest: rest.to_vec(), is_flat: false }).filter(|record| record.mass(facts).pieces > 0)
    };
    rows.into_iter().filter_map(record).collect()
}
