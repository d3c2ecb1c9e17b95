//! What stands among the rows and looks like one, but is not: headers, adverts, notices and pagers.

use super::grid;
use super::profile::Profile;
use crate::Node;
use crate::lists::facts::{Facts, is_heading, role};
use crate::lists::pager;
use crate::lists::signs::progress;
use crate::lists::sketch::{lasting_classes, stem};
use crate::lists::words::{Vocabulary, identifier_words, plain};

static ADVERT_NAMES: Vocabulary =
    Vocabulary::new("ad|ads|advert|adverts|advertisement|advertising|adslot|adunit|adbanner");
static ADVERT_NOTICES: Vocabulary = Vocabulary::new(
    "ad|ads|advert|advertisement|sponsored|sponsored content|anzeige|werbung|publicité|publicidad|publicidade|pubblicità|\
     advertentie|reklama|реклама|广告|広告|광고",
);
static DIVIDER_NAMES: Vocabulary =
    Vocabulary::new("header|heading|head|subheader|divider|separator|spacer|sentinel|footer|group|letter");

pub fn is_advert(facts: &Facts, node: Node) -> bool {
    let mass = facts.mass(node);
    let is_named = || {
        node.classes()
            .chain(node.attribute("id"))
            .any(|name| identifier_words(name).any(|word| ADVERT_NAMES.has(&word)))
    };
    (mass.pieces == 1 && mass.text < 24 && ADVERT_NOTICES.has(&plain(&node.text()))) || is_named()
}

pub fn is_filler(facts: &Facts, node: Node, rows: &Profile) -> bool {
    let mass = facts.mass(node);
    if grid::is_header_row(facts, node)
        || role(node) == "separator"
        || (mass.text == 0 && rows.pieces > 1 && mass.links == 0)
    {
        return true;
    }
    let is_called_header = lasting_classes(node)
        .any(|class| matches!(class, "header" | "head" | "heading") && !rows.classes.contains(&stem(class)));
    if is_called_header && mass.links == 0 {
        return true;
    }
    let covered = rows.core.share_in(facts.sketch(node));
    let is_banner = node.tag() == "tr" && rows.children > 1 && grid::spans_the_table(node);
    // Whatever has the parts of a row is one, even if it is sponsored or is called "Loading".
    let is_whole = covered >= 0.75 && 2 * mass.pieces > rows.pieces;
    if is_whole && rows.pieces > 1 && !is_banner {
        return false;
    }
    if mass.text <= 120
        && mass.pieces <= 3
        && progress::is_notice(&plain(&node.text()))
        && (!is_whole || mass.links == 0)
    {
        return true;
    }
    if is_whole && !is_banner {
        return mass.links + usize::from(mass.linked > 0) > 0 && pager::is_more_label(&node.text());
    }
    let is_lone_text = mass.pieces <= 1 && rows.pieces > 1 && mass.links + mass.images == 0;
    let is_title = || DIVIDER_NAMES.names(node) || (covered < 0.5 && node.subtree().any(is_heading));
    (is_banner && covered < 0.9)
        || (is_banner && mass.pieces < rows.pieces)
        || (is_lone_text && is_title())
        || is_advert(facts, node)
        || (covered < 0.4 && node.subtree().filter_map(Node::content).any(|text| ADVERT_NOTICES.has(&plain(text))))
        || pager::is_pager_block(facts, node)
}
