//! What stands among the rows and looks like one, but is not: headers, adverts, notices and pagers.

use super::profile::Profile;
use super::{grid, header};
use crate::Node;
use crate::dom::facts::{Facts, role};
use crate::dom::sketch::{Sketch, hash, lasting_classes, stem};
use crate::lists::controls;
use crate::text::notices;
use crate::text::words::{Vocabulary, identifier_words, plain};

static ADVERT_NAMES: Vocabulary =
    Vocabulary::new("ad|ads|advert|adverts|advertisement|advertising|adslot|adunit|adbanner");
static ADVERT_NOTICES: Vocabulary = Vocabulary::new(
    "ad|ads|advert|advertisement|sponsored|sponsored content|anzeige|werbung|publicité|publicidad|publicidade|pubblicità|\
     advertentie|reklama|реклама|广告|広告|광고",
);
static DIVIDER_NAMES: Vocabulary =
    Vocabulary::new("header|heading|head|subheader|divider|separator|spacer|sentinel|footer|group|letter");

fn says_advert(text: &str) -> bool {
    text.len() < 40 && ADVERT_NOTICES.has(&plain(text))
}

pub fn is_advert(facts: &Facts, node: Node) -> bool {
    (facts.mass(node).pieces == 1 && says_advert(&node.text())) || is_named(node, &ADVERT_NAMES, &[])
}

/// Whether a class or id that the rows do not have holds one of the words.
fn is_named(node: Node, words: &Vocabulary, usual: &[u32]) -> bool {
    let mut names = node
        .classes()
        .chain(node.attribute("id").filter(|id| !id.contains(char::is_numeric)))
        .filter(|name| !usual.contains(&stem(name)));
    names.any(|name| {
        !name.contains(|character: char| character.is_ascii_digit())
            && identifier_words(name).any(|word| words.has(&word))
    })
}

pub fn is_filler(facts: &Facts, node: Node, rows: &Profile) -> bool {
    let mass = facts.mass(node);
    let is_blank = mass.text == 0 && rows.pieces > 1 && mass.links == 0;
    let is_for_measuring = node.attribute("aria-hidden") == Some("true") && node.rect().height == 0;
    // The header over one section's rows may link to that section.
    let is_linked_header = || {
        let is_alone = node.parent().is_some_and(|parent| facts.mass(parent).text == mass.text);
        is_alone && mass.links == 1 && mass.pieces > 2 && !header::has_figures(node)
    };
    let is_called_header = (mass.links == 0 || is_linked_header())
        && lasting_classes(node)
            .any(|class| matches!(class, "header" | "head" | "heading") && !rows.classes.contains(&stem(class)));
    let is_banner =
        node.tag() == "tr" && rows.children > 1 && mass.pieces < rows.pieces.max(2) && grid::spans_the_table(node);
    if is_blank
        || is_for_measuring
        || is_called_header
        || is_banner
        || role(node) == "separator"
        || header::is_header(facts, node)
    {
        return true;
    }
    let covered = rows.core.share_in(facts.sketch(node));
    // Whatever has the parts of a row is one, even if it is sponsored or is called "Loading".
    let is_whole = covered >= 0.75
        && 2 * mass.pieces > rows.pieces
        && !(node.tag() == "tr" && rows.children > 1 && grid::spans_the_table(node));
    if is_whole && rows.pieces > 1 {
        return false;
    }
    if mass.text <= 120
        && mass.pieces <= 3
        && (!is_whole || mass.links == 0)
        && notices::is_notice(&plain(&node.text()), is_whole)
    {
        return true;
    }
    if is_whole {
        let is_last = node.parent().is_some_and(|parent| facts.between(node.end(), parent.end()).text == 0);
        return is_last
            && mass.linked > 0
            && mass.text < 30
            && facts.mass(node.parent().unwrap_or(node)).pieces > 3
            && controls::is_more_label(&node.text());
    }
    let is_lone_text = mass.pieces <= 1 && rows.pieces > 1 && mass.links + mass.images == 0;
    let is_title =
        || is_named(node, &DIVIDER_NAMES, &rows.classes) || (mass.headings > 0 && !rows.knows(facts.sketch(node)));
    let holds_page_title = || node.subtree().take(20).any(|inner| inner.tag() == "h1");
    (node.tag() == "tr" && rows.children > 1 && covered < 0.9 && grid::spans_the_table(node))
        || (is_lone_text && (is_title() || holds_page_title()))
        || is_inset(facts, node, rows)
        || is_named(node, &ADVERT_NAMES, &rows.classes)
        || (covered < 0.4 && node.subtree().filter_map(Node::content).any(says_advert))
        || controls::is_pager_block(facts, node)
}

/// A blurb or a quote in one cell of a grid of linked cards: it leads nowhere, has a class of its own and few of their parts.
fn is_inset(facts: &Facts, node: Node, rows: &Profile) -> bool {
    const RICH: usize = 20;
    let mut card = Sketch::default();
    ["a", "img"].into_iter().for_each(|tag| card.insert(hash(tag)));
    facts.mass(node).links == 0
        && rows.core.size() >= RICH
        && card.share_in(&rows.core) > 0.99
        && rows.core.share_in(facts.sketch(node)) < 0.35
        && lasting_classes(node).any(|class| !rows.classes.contains(&stem(class)))
        && facts.mass(node).text > 100
}
