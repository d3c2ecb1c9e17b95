//! The parts of a page that its authors mark as other than its subject.

use super::roles::structure;
use crate::Node;
use crate::dom::facts::{Facts, is_heading, lineage, preceding, role};
use crate::text::words::{Vocabulary, identifier_words, plain};

#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    Menu,
    Header,
    Footer,
    Aside,
    Filters,
    Carousel,
    Comments,
}

impl Zone {
    pub fn description(self) -> &'static str {
        match self {
            Self::Menu => "in a menu",
            Self::Header => "in the header",
            Self::Footer => "in the footer",
            Self::Aside => "beside the main content",
            Self::Filters => "among the filters",
            Self::Carousel => "in a carousel",
            Self::Comments => "among the comments",
        }
    }
}

static ASIDE_TITLES: Vocabulary = Vocabulary::new(
    "related|you may|you might|may also|might also|also like|also bought|also viewed|also read|recommended|similar|see also|\
     recently viewed|more from|more like this|most read|most viewed|read next|keep reading|suggested|suggestions|people also|further reading|\
     more on this|also on|trending now|mehr zum thema|lesen sie auch|auch interessant|meistgelesen|sur le même|leia também|\
     veja também|leggi anche|lees ook|zobacz też|читайте также|смотрите также|по теме|あわせて読みたい|推荐阅读|관련|\
     references|footnotes|einzelnachweise|примечания|脚注|参考文献|\
     ähnliche|das könnte|zuletzt angesehen|empfehlungen|vous aimerez|similaires|lire aussi|relacionados|relacionadas|te puede|\
     también te|correlati|potrebbe|gerelateerde|похожие|рекомендуем|相关|猜你喜欢|関連|おすすめ|추천",
);

pub fn landmark(node: Node) -> Option<Zone> {
    match (structure(node), node.tag()) {
        (Some("nav" | "menu" | "tabs"), _) | (_, "nav" | "menu") => Some(Zone::Menu),
        _ if role(node) == "toolbar" => Some(Zone::Menu),
        (Some("header"), _) => Some(Zone::Header),
        // An article's own footer is no more its subject than the page's is.
        (Some("footer"), _) | (_, "footer") => Some(Zone::Footer),
        (Some("aside"), _) | (_, "aside") => Some(Zone::Aside),
        _ => None,
    }
}

pub fn landmark_around(node: Node) -> Option<Zone> {
    lineage(node).find_map(landmark)
}

/// The zones around the parent of some rows, innermost first. A wrapper of most of the page is its layout, whatever it is called.
pub fn around<'p>(facts: &Facts, home: Node<'p>) -> impl Iterator<Item = (Node<'p>, Zone)> {
    let page_text = facts.mass(facts.page.root()).text;
    let is_layout = move |node: Node| {
        let mass = facts.mass(node);
        10 * mass.text > 6 * page_text && 4 * mass.linked < 3 * mass.text
    };
    lineage(home).filter(move |&node| !is_layout(node)).filter_map(|node| Some((node, zone_of(node)?)))
}

/// By its tag, its role or its name.
pub fn zone_of(node: Node) -> Option<Zone> {
    if matches!(node.tag(), "body" | "html" | "main") {
        return None;
    }
    let names = node.classes().chain(node.attribute("id")).filter(|name| !name.contains([':', '[']));
    landmark(node).or_else(|| names.filter_map(zone_named).next())
}

fn zone_named(name: &str) -> Option<Zone> {
    let mut zone = None;
    let is_list = || identifier_words(name).any(|word| word == "list");
    for word in identifier_words(name) {
        zone = zone.or(match word.as_str() {
            "nav" | "navbar" | "navigation" | "menu" | "submenu" | "megamenu" | "topnav" | "subnav" | "breadcrumb"
            | "breadcrumbs" | "dropdown" | "pagination" | "pager" | "toc" | "share" | "social" => Some(Zone::Menu),
            "masthead" | "topbar" => Some(Zone::Header),
            "footer" => Some(Zone::Footer),
            "sidebar" | "aside" | "rail" | "related" | "recommended" | "recommendations" | "similar" | "upsell"
            | "crosssell" | "references" | "footnotes" | "cookie" | "consent" => Some(Zone::Aside),
            "facet" | "facets" | "filter" | "filters" | "refinement" | "refinements" => Some(Zone::Filters),
            "carousel" | "slider" | "slideshow" | "slides" => Some(Zone::Carousel),
            "comments" | "commentlist" => Some(Zone::Comments),
            "comment" if is_list() => Some(Zone::Comments),
            _ => None,
        });
        // As in `with-sidebar` or `filter-results`: the name tells of a neighbour.
        if matches!(word.as_str(), "with" | "has" | "no" | "without" | "results" | "layout" | "page") {
            return None;
        }
    }
    zone
}

/// The heading that stands directly above an element's content.
pub fn heading_above<'p>(facts: &Facts<'p>, node: Node<'p>) -> Option<Node<'p>> {
    let near = preceding(node).take(60).take_while(|before| facts.between(before.end(), node.index()).text <= 40);
    let mut headings =
        near.filter(|&before| is_heading(before) && !before.contains(node) && facts.mass(before).text > 0);
    let own = facts.filled_children(node).next().filter(|&first| is_heading(first));
    own.or_else(|| headings.next()).filter(|&title| facts.mass(title).text <= 80)
}

/// Its text, in [`plain`] form.
pub fn title_above(facts: &Facts, node: Node) -> Option<String> {
    heading_above(facts, node).map(|title| plain(&title.text()))
}

/// Whether a block's own heading calls it "Related", "You may also like" or such.
pub fn is_titled_as_aside(facts: &Facts, node: Node) -> bool {
    let mass = facts.mass(node);
    mass.pieces > 1 && title_above(facts, node).is_some_and(|title| title.len() <= 60 && ASIDE_TITLES.occurs_in(&title))
}
