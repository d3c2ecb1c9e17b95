//! The state behind an icon: its name for screen readers, or the words in which its classes differ from row to row.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vecmap::VecMap;

use crate::Node;
use crate::dom::facts::{Facts, role};
use crate::dom::sketch::{hash, lasting_classes, mix, stem};
use crate::lists::columns::draft::Draft;
use crate::lists::columns::reading::emoji;
use crate::lists::rows::Record;
use crate::page::{Flags, collapse};
use crate::sorting::Gathering;
use crate::text::words::{Vocabulary, identifier_words, is_among};

static ICON_NAMES: Vocabulary = Vocabulary::new("icon|ico|status|state|dot|indicator|rating|stars|flag|priority");
/// These say something even where every row of the first page has them.
static STATES: Vocabulary = Vocabulary::new(
    "open|opened|closed|merged|draft|success|passed|failed|failure|error|warning|pending|running|online|offline|locked|\
     unread|verified|yes|no|true|false|done|paused|cancelled|canceled|resolved|approved|rejected|enabled|disabled",
);
static COLOURS: Vocabulary = Vocabulary::new("red|green|blue|yellow|orange|purple|grey|gray|black|white");
static STYLING: Vocabulary = Vocabulary::new(
    "icon|ico|svg|text|status|state|fill|solid|regular|outline|small|large|left|right|inline|block|flex|lazy|loaded|\
     loading|color|colour|has|css|first|last|odd|even|hidden|visible|sm|md|lg|xs|xl|fa|fas|far|is|bg|ml|mr|mt|mb|px|py",
);
/// Icons that change as a row is opened, selected or dragged.
static HANDLES: Vocabulary = Vocabulary::new(
    "chevron|caret|expand|expanded|expander|collapse|collapsed|toggle|checkbox|drag|spinner|skeleton|placeholder|indent",
);

const MOST_ICONS: usize = 24;
const MOST_STATES: usize = 8;

/// By an icon's place in its row, the hashes of its name and words if every row of the first page had them.
/// `None` for a place whose icons differ too much to be states.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Icons(VecMap<u32, Option<BTreeSet<u32>>>);

struct Icon<'p> {
    node: Node<'p>,
    name: Option<String>,
    words: Vec<String>,
}

fn is_drawn(node: Node) -> bool {
    matches!(node.tag(), "svg" | "i") || role(node) == "img"
}

fn is_control(node: Node) -> bool {
    matches!(node.tag(), "a" | "button" | "label" | "summary" | "select")
        || matches!(role(node), "button" | "checkbox" | "switch" | "menu")
}

fn name_of(node: Node) -> Option<String> {
    let title = || (node.tag() == "title").then(|| node.subtree().find_map(Node::content))?;
    let is_name = |name: &str| {
        matches!(name, "aria-label" | "title" | "alt")
            || name.contains("tooltip-content")
            || name.ends_with("-title")
            || name == "data-tooltip"
    };
    let named =
        node.attributes().find(|(name, value)| is_name(name) && !value.trim().is_empty()).map(|(_, value)| value);
    named.or_else(title).filter(|name| name.len() <= 60).map(collapse).filter(|name| !name.is_empty())
}

fn words_of(node: Node) -> impl Iterator<Item = String> {
    let drawing = node.attribute("href").and_then(|href| href.rsplit('#').next());
    let declared = ["data-icon", "data-status", "data-state"].into_iter().filter_map(move |name| node.attribute(name));
    // A class with digits is a size or a hash.
    let names = node
        .classes()
        .chain(drawing)
        .chain(declared)
        .filter(|name| !name.contains(|c: char| c.is_numeric() || c == ':'));
    let is_word = |word: &String| word.len() > 1 && word.contains(['a', 'e', 'i', 'o', 'u', 'y']) && !STYLING.has(word);
    let spelt = move |word: String| if word == "x" && is_drawn(node) { "cross".to_owned() } else { word };
    names.flat_map(identifier_words).map(spelt).filter(is_word)
}

impl<'p> Icon<'p> {
    fn of(node: Node<'p>) -> Option<Self> {
        if node.tag() == "img" {
            return name_of(node).filter(|_| emoji(node).is_none()).map(|name| Self {
                node,
                name: Some(name),
                words: Vec::new(),
            });
        }
        let parts = || node.subtree().filter(|part| part.is_element() && (part.is_visible() || part.tag() == "title"));
        let (name, drawn) = (parts().find_map(name_of), parts().filter(|&part| is_drawn(part)).count());
        let is_icon = name.is_some() || drawn > 0 || parts().any(|part| ICON_NAMES.names(part));
        if !is_icon || parts().any(|part| is_control(part) || HANDLES.names(part)) {
            return None;
        }
        let mut words = Vec::new();
        // The stars of a rating differ among themselves, so only their holder tells.
        for word in parts().take(if drawn > 2 { 1 } else { 8 }).flat_map(words_of) {
            words.extend((!words.contains(&word)).then_some(word));
        }
        Some(Self { node, name, words })
    }

    /// A nameless tick or cross, whatever its colour.
    fn answer(&self) -> Option<&'static str> {
        let is = |shapes: &str| self.name.is_none() && self.words.iter().any(|word| is_among(shapes, word));
        [("check checkmark tick", "✓"), ("cross xmark times", "✗")]
            .into_iter()
            .find(|(shapes, _)| is(shapes))
            .map(|own| own.1)
    }

    fn marks(&self) -> BTreeSet<u32> {
        self.words.iter().filter(|word| !STATES.has(word)).chain(&self.name).map(|mark| hash(mark)).gather()
    }

    fn state(&self, usual: &BTreeSet<u32>) -> String {
        if let Some(name) =
            self.name.as_ref().filter(|name| !usual.contains(&hash(name)) || STATES.has(&name.to_lowercase()))
        {
            return name.clone();
        }
        let own = || self.words.iter().filter(|word| !usual.contains(&hash(word))).map(String::as_str);
        let choices: [Vec<_>; 3] = [
            own().filter(|word| STATES.has(word)).collect(),
            own().filter(|word| !COLOURS.has(word)).collect(),
            own().collect(),
        ];
        choices.iter().find(|words| !words.is_empty()).map(|words| words.join(" ")).unwrap_or_default()
    }
}

/// Adds the icons below an element, each with its place.
fn find<'p>(facts: &Facts<'p>, parent: Node<'p>, place: u32, found: &mut Vec<(u32, Icon<'p>)>) {
    let is_run_of_stars = parent.child_elements().take(8).filter(|&child| is_drawn(child)).count() > 3;
    let mut icons = 0;
    for (at, child) in parent.child_elements().enumerate().filter(|(_, child)| !child.has(Flags::HIDDEN)) {
        let mass = facts.mass(child);
        let is_cell = matches!(child.tag(), "td" | "th") || role(child).ends_with("cell");
        let column = child.attribute("aria-colindex").map_or(at as u32 + 1, hash);
        let own = mix(mix(place, hash(child.tag())), if is_cell { column } else { 0 });
        let is_bare = mass.text + mass.links + mass.inputs + mass.images == 0 && child.end() - child.index() <= 24;
        if (is_bare || child.tag() == "img") && !is_run_of_stars {
            let icon = Icon::of(child);
            icons += u32::from(icon.is_some());
            found.extend(icon.map(|icon| (mix(own, icons), icon)));
        } else if child.end() > child.index() + 2 && (!is_control(child) || mass.text > 40)
            || is_cell
            || (mass.images > 0 && !is_control(child))
        {
            let class = lasting_classes(child).next().filter(|_| !is_cell).map_or(0, stem);
            find(facts, child, mix(own, class), found);
        }
    }
}

/// What all the rows' icons at one place have in common, if the rest could be a state.
fn usual(icons: &[Option<Icon>], is_first: bool) -> Option<BTreeSet<u32>> {
    let marks: Vec<_> = icons.iter().flatten().map(Icon::marks).collect();
    let distinct = marks.iter().distinct();
    let first = icons.iter().flatten().next()?;
    let is_picture = first.node.tag() == "img";
    let is_few = distinct <= MOST_STATES && (2 * distinct <= marks.len() || (!is_picture && marks.len() <= 5));
    let is_everywhere = marks.len() == icons.len();
    // An icon that only some rows have says what it is by its name, or else is left alone.
    let name = first.name.as_deref().map(hash).filter(|_| !is_everywhere || !is_first);
    let is_common = |mark: &u32| marks.iter().all(|own| own.contains(mark)) && Some(*mark) != name;
    (is_few && (is_first || !is_picture)).then(|| marks[0].iter().copied().filter(is_common).gather())
}

impl Icons {
    pub fn read<'p>(&mut self, facts: &Facts<'p>, records: &[Record<'p>], drafts: &mut Vec<Draft<'p>>, is_first: bool) {
        let mut by_place: VecMap<u32, Vec<Option<Icon<'p>>>> = VecMap::new();
        for (row, record) in records.iter().enumerate() {
            let mut found = Vec::new();
            record.parts().zip(0..).for_each(|(part, at)| find(facts, part, at, &mut found));
            for (place, icon) in found {
                if by_place.len() < MOST_ICONS || by_place.contains_key(&place) {
                    by_place.entry(place).or_insert_with(|| records.iter().map(|_| None).collect())[row] = Some(icon);
                }
            }
        }
        for (place, icons) in by_place {
            if self.0.len() < 4 * MOST_ICONS {
                self.0.entry(place).or_insert_with(|| usual(&icons, is_first));
            }
            let Some(Some(usual)) = self.0.get(&place) else { continue };
            let state = |(row, icon): (usize, &Option<Icon<'p>>)| {
                let icon = icon.as_ref()?;
                let state = icon.state(usual);
                let is_said = |draft: &Draft| draft.column.cells[row].eq_ignore_ascii_case(&state);
                (!state.is_empty() && !drafts.iter().any(is_said)).then_some((state, icon.node))
            };
            let mut states = Draft::added(format!("i{place:x}"), "state", icons.iter().enumerate().map(state));
            // An icon that is all that its cell shows is that cell's value.
            for (row, icon) in icons.iter().enumerate() {
                let Some(icon) = icon else { continue };
                let is_its_cell = |draft: &&mut Draft| {
                    draft.is_whole
                        && draft.column.cells[row].is_empty()
                        && draft.nodes[row].is_some_and(|cell| cell.contains(icon.node))
                };
                if let Some(cell) = drafts.iter_mut().find(is_its_cell) {
                    let state = std::mem::take(&mut states.column.cells[row]);
                    cell.column.cells[row] = icon.answer().map_or(state, str::to_owned);
                }
            }
            let is_rating = states
                .share(&|_, node| node.classes().any(|class| class.contains("rating") || class.contains("stars")))
                > 0.5;
            states.suggested = if is_rating { "rating" } else { "state" }.into();
            drafts.push(states);
        }
    }
}
