//! Tells running text from the entries of a list.

use crate::Node;
use crate::dom::facts::{Facts, is_heading, preceding};
use crate::lists::rows::Record;
use crate::page::Flags;

/// Whether a record is a paragraph or a section of running text.
pub fn is_prose<'p>(facts: &Facts<'p>, record: &Record<'p>) -> bool {
    let (head, mass) = (record.head, record.mass(facts));
    if is_stretch_of_article(facts, record) {
        return true;
    }
    let is_untitled = facts.mass(head).linked < 3;
    let starts_with_link = || {
        record
            .nodes()
            .find(|&node| node.tag() == "a")
            .is_some_and(|link| facts.between(head.index(), link.index()).text == 0)
    };
    let only_child = |&node: &Node<'p>| {
        facts
            .filled_children(node)
            .next()
            .filter(|&child| child.has(Flags::BLOCK) && facts.mass(child).text == mass.text)
    };
    let head = std::iter::successors(Some(head), only_child)
        .last()
        .filter(|inner| inner.tag() == "p" && mass.text > 60)
        .unwrap_or(head);
    let is_lines = || {
        mass.text < 50 * head.child_elements().filter(|child| child.tag() == "br").count()
            && !head.children().next().is_some_and(|first| facts.mass(first).text > 0 && !first.is_element())
    };
    let starts_with_name =
        || facts.filled_children(head).next().is_some_and(|first| facts.between(head.index(), first.index()).text == 0);
    let sentences = |node: Node| {
        node.children().filter(|child| !child.is_element()).map(|text| facts.mass(text).text).sum::<usize>()
    };
    // An entry of a directory: a bold link, or a name on a line of its own and a link further on.
    let has_headword = || {
        let mut children = head.child_elements();
        let is_bold = |first: Node| first.subtree().take(2).any(|node| matches!(node.tag(), "b" | "strong"));
        mass.links > 0
            && starts_with_name()
            && children.next().is_some_and(is_bold)
            && (starts_with_link() || children.next().is_some_and(|next| next.tag() == "br"))
    };
    match head.tag() {
        "" => facts.mass(head).text > 120,
        "p" | "blockquote" | "pre" if record.rest.is_empty() => {
            let is_entry = || is_lines() || (starts_with_link() && mass.text < 200) || has_headword();
            2 * sentences(head) > mass.text && !is_entry()
        }
        _ if is_heading(head) => is_untitled && mass.text > 200,
        "li" | "div" | "span" if record.rest.is_empty() && 2 * sentences(head) > mass.text => {
            let has_title = starts_with_link() || (head.tag() != "li" && starts_with_name());
            mass.text > 90 && !is_lines() && !has_title
        }
        "a" | "b" | "strong" | "em" | "i" | "code" => {
            !record.rest.is_empty() && !head.has(Flags::BLOCK) && !starts_a_line(head) && !follows_a_stamp(facts, head)
        }
        "section" | "div" => {
            let paragraphs =
                head.child_elements().filter(|child| child.tag() == "p" && child.attribute("class").is_none());
            let title =
                facts.filled_children(head).next().filter(|&first| is_heading(first) && facts.mass(first).linked < 3);
            let running: usize = paragraphs.map(|paragraph| facts.mass(paragraph).text).sum();
            (title.is_some() || mass.headings == 0)
                && running > 250
                && 10 * running > 7 * mass.text
                && head.child_elements().all(|child| child.attribute("class").is_none() || is_heading(child))
        }
        _ => false,
    }
}

/// An article may come in like stretches: from one picture to the next, or from one advert to the next.
fn is_stretch_of_article<'p>(facts: &Facts<'p>, record: &Record<'p>) -> bool {
    let (head, mass) = (facts.mass(record.head), record.mass(facts));
    let is_entry = matches!(record.head.tag(), "li" | "article" | "tr") || mass.headings > 0;
    if is_entry || mass.text < 400 || 5 * mass.linked > mass.text {
        return false;
    }
    let follows_picture = head.images > 0 && head.links == 0 && 2 * head.text < mass.text;
    let paragraphs = || record.nodes().take(200).filter(|&node| node.tag() == "p" && facts.mass(node).text > 120);
    let opens_with_text =
        || paragraphs().next().is_some_and(|first| facts.between(record.head.index(), first.index()).text == 0);
    let is_dated = || record.nodes().take(200).any(|node| node.tag() == "time");
    follows_picture || (opens_with_text() && paragraphs().nth(1).is_some() && !is_dated())
}

/// Only a date or a number stands before it on its line.
fn follows_a_stamp(facts: &Facts, node: Node) -> bool {
    let mut before = preceding(node);
    let is_stamp =
        |text: Node| facts.mass(text).text <= 20 && text.content().is_some_and(|text| text.contains(char::is_numeric));
    before.next().is_some_and(is_stamp)
        && before.next().is_some_and(|start| start.tag() == "br" || start.contains(node))
}

fn starts_a_line(node: Node) -> bool {
    let mut before =
        preceding(node).filter(|node| node.content().is_none_or(|text| text.contains(char::is_alphanumeric)));
    before.next().and_then(Node::content).is_none_or(|text| text.trim_end_matches(' ').ends_with('\n'))
}
