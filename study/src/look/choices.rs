//! Which option a value means, in a native list, a group, or a list that a widget has opened.
//!
//! Options get less leeway than labels: "Iceland" is one slip from "Ireland".

use listwright_protocol::look::{FindOption, Offer, Plan};
use listwright_protocol::{Code, Handle};

use super::find::Refusal;
use super::names::content;
use super::roles::{Role, declared_role, is_true};
use super::scene::{Control, Scene, is_shown};
use super::wording::{clean, clip, closeness, fold, has_words, mentions};
use crate::page::{Flags, Node, Page};
use crate::sorting::Sorting;

pub struct Choice<'p> {
    pub node: Node<'p>,
    pub text: String,
}

/// The options that a value fits equally well, and whether it is their text to the letter.
fn choose(choices: &[Choice], value: &str) -> (Vec<usize>, bool) {
    let (fitting, exact) = fitting(choices, value);
    if exact {
        return (fitting, true);
    }
    // A namesake is asked for by what `apart` adds to its text.
    let mut stems = [" (", " #"].into_iter().flat_map(|mark| value.rmatch_indices(mark)).map(|(at, _)| &value[..at]);
    let qualified = stems.find_map(|stem| {
        let (namesakes, _) = self::fitting(choices, stem);
        apart(choices, &namesakes).iter().position(|name| fold(name) == fold(value)).map(|place| namesakes[place])
    });
    qualified.map_or((fitting, false), |index| (vec![index], true))
}

/// For each of these options, a value that means it alone: its text, with its group or its place where need be.
fn apart(choices: &[Choice], namesakes: &[usize]) -> Vec<String> {
    let named = |name: &dyn Fn(usize, &Choice) -> String| -> Vec<String> {
        namesakes.iter().enumerate().map(|(place, index)| name(place, &choices[*index])).collect()
    };
    let are_distinct = |names: &Vec<String>| (1..names.len()).all(|at| !names[..at].contains(&names[at]));
    let in_group = |_: usize, choice: &Choice| {
        group(choice.node).map_or_else(|| choice.text.clone(), |group| format!("{} ({group})", choice.text))
    };
    let grouped =
        Some(named(&in_group)).filter(|_| namesakes.iter().all(|index| group(choices[*index].node).is_some()));
    let plain = Some(named(&|_, choice| choice.text.clone())).filter(|_| namesakes.len() > 1);
    plain
        .into_iter()
        .chain(grouped)
        .find(are_distinct)
        .unwrap_or_else(|| named(&|place, choice| format!("{} #{}", choice.text, place + 1)))
}

fn group(option: Node) -> Option<String> {
    let group = option
        .ancestors()
        .take(3)
        .find(|outer| matches!(outer.tag(), "optgroup" | "fieldset") || declared_role(*outer) == "group")?;
    let heading = || group.child_elements().next().filter(|first| !first.contains(option)).map(content);
    group.attribute("label").or(group.attribute("aria-label")).map(clean).or_else(heading)
}

fn fitting(choices: &[Choice], value: &str) -> (Vec<usize>, bool) {
    let (value, wanted) = (value.trim(), fold(value));
    let by_code = |choice: &Choice| {
        ["value", "data-value"]
            .iter()
            .any(|name| choice.node.attribute(name).is_some_and(|code| code.eq_ignore_ascii_case(value)))
    };
    let exact: [&dyn Fn(&Choice) -> bool; 3] =
        [&|choice| choice.text == value, &|choice| fold(&choice.text) == wanted, &by_code];
    // "Paris" is "Paris, France" and "Express" is "Express delivery", but "Guinea" is not "Guinea-Bissau".
    let is_part = |choice: &Choice| {
        choice.text.split([',', '(', ')', '|', '·', '–', '—', ':']).any(|part| fold(part) == wanted)
            || choice.node.subtree().take(20).any(|node| {
                node.content().is_some_and(|part| fold(part) == wanted) && !node.parent().is_some_and(is_highlight)
            })
    };
    let is_lead = |choice: &Choice| choice.text.match_indices(' ').any(|(gap, _)| fold(&choice.text[..gap]) == wanted);
    let loose: [&dyn Fn(&Choice) -> bool; 2] = [&is_part, &is_lead];
    let tests = exact.iter().chain(loose.iter().filter(|_| !wanted.is_empty())).enumerate();
    let mut found = tests.map(|(rank, fits)| {
        ((0..choices.len()).filter(|index| fits(&choices[*index])).collect::<Vec<_>>(), rank < exact.len())
    });
    let (mut all, is_exact) = found.find(|(all, _)| !all.is_empty()).unwrap_or_default();
    // A list may repeat its popular options at the top.
    let identity = |index: usize| {
        let Choice { node, text } = &choices[index];
        let code = node.attribute("data-value").or(node.attribute("value")).filter(|code| *code != "on");
        code.map(|code| (code, node.attribute("name")))
            .or_else(|| (node.tag() == "option" && group(*node).is_none()).then_some((text.as_str(), None)))
    };
    if all.iter().all(|index| identity(*index).is_some() && identity(*index) == identity(all[0])) {
        all.truncate(1);
    }
    (all, is_exact)
}

/// A list marks the typed letters in each of its options so.
fn is_highlight(node: Node) -> bool {
    matches!(node.tag(), "b" | "strong" | "mark" | "em" | "i" | "u")
}

/// The whole line of a list without roles, from an element that holds some of its text.
fn line_of(holder: Node) -> Node {
    let has_text = |outer: Node| outer.children().filter_map(Node::content).any(|text| !text.trim().is_empty());
    let is_piece = |node: Node, outer: Node| {
        !node.has(Flags::BLOCK)
            && (is_highlight(node) || outer.has(Flags::POINTER) || has_text(outer) && !node.has(Flags::POINTER))
    };
    let wider = |node: &_| Node::parent(*node).filter(|outer| is_piece(*node, *outer));
    std::iter::successors(Some(holder), wider).take(4).last().unwrap_or(holder)
}

/// The options that a value names. The refusal goes on from the control's name.
pub fn choose_all(choices: &[Choice], value: &str, several: bool) -> Result<Vec<usize>, Refusal> {
    let mut values = values(value);
    if several && values.len() == 1 && choose(choices, &values[0]).0.is_empty() {
        values = value.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned).collect();
    }
    if !several && values.len() != 1 {
        return Err((Code::NoMatch, "takes one option.".to_owned()));
    }
    let one = |value: &String| {
        let asked = clip(&clean(value), 60);
        match choose(choices, value).0[..] {
            [index] => Ok(index),
            [] => Err((
                Code::NoMatch,
                format!("has no option '{asked}'. It offers: {}.", nearest(choices, value).join(" | ")),
            )),
            ref all => Err((Code::Ambiguous, namesakes_refusal(&asked, &apart(choices, all)))),
        }
    };
    values.iter().map(one).collect()
}

/// It goes on from the control's name.
pub fn namesakes_refusal(value: &str, names: &[String]) -> String {
    let listed = names[..names.len().min(8)].join(" | ");
    format!("has {} options that fit '{value}', so none was chosen. Give one of: {listed}.", names.len())
}

/// Several values come as a JSON array.
fn values(value: &str) -> Vec<String> {
    serde_json::from_str(value).unwrap_or_else(|_| vec![value.to_owned()])
}

fn nearest(choices: &[Choice], value: &str) -> Vec<String> {
    const MOST: usize = 8;
    let wanted = fold(value);
    let mut texts: Vec<_> = choices
        .iter()
        .filter(|choice| !choice.text.is_empty())
        .map(|choice| (closeness(&wanted, &choice.text), &choice.text))
        .collect();
    if texts.len() > MOST {
        texts.order_by(|one, other| other.0.total_cmp(&one.0));
    }
    let more = (texts.len() > MOST).then(|| format!("{} more", texts.len() - MOST));
    texts.iter().take(MOST).map(|(_, text)| clip(text, 50)).chain(more).collect()
}

pub fn pick(scene: &Scene, value: &str) -> Plan {
    let values = values(value);
    Plan::Pick { decoys: values.iter().flat_map(|value| decoys(scene.page, value)).collect(), values }
}

/// What reads like the value before any list has opened.
pub fn decoys(page: &Page, value: &str) -> Vec<Handle> {
    texts_like(page, value).map(Node::handle).collect()
}

/// The elements that show the value as their own text.
fn texts_like<'p>(page: &'p Page, value: &str) -> impl Iterator<Item = Node<'p>> + use<'p> {
    let stem = value.rsplit_once(" #").filter(|(_, place)| place.parse::<u8>().is_ok()).map_or(value, |(stem, _)| stem);
    let wanted = fold(stem);
    let is_like = move |node: &Node| {
        let is_alike = |text: &str| text.len() < 200 && has_words(&fold(text), &wanted);
        let split = || {
            node.parent()
                .filter(|holder| is_highlight(*holder))
                .map(line_of)
                .filter(|line| line.end() - line.index() < 20)
        };
        node.is_visible()
            && node.content().is_some_and(|text| is_alike(text) || split().is_some_and(|line| is_alike(&line.text())))
    };
    page.nodes()
        .filter(is_like)
        .filter_map(Node::parent)
        .filter(|holder| holder.tag() != "option" && is_shown(*holder))
        .map(line_of)
}

/// What the list of an opened control offers for a value.
pub fn offer(page: &Page, query: &FindOption) -> Offer {
    let scene = Scene::new(page);
    let control = page.find(query.control).map(|node| scene.as_control(node));
    let focused = scene.fields().filter(|field| field.node.has(Flags::FOCUSED)).last();
    let filter = focused.into_iter().chain(&control).find(|field| field.takes_typing());
    let owners: Vec<_> = filter.into_iter().chain(&control).map(|owner| owner.node).collect();
    let popups = popups(&scene, &owners);
    let is_option =
        |option: &&Control| matches!(option.role, Role::Option | Role::MenuItem | Role::Radio | Role::Checkbox);
    let options =
        popups.iter().flat_map(|popup| scene.within(*popup)).filter(is_option).filter(|option| !option.is_disabled());
    let mut choices: Vec<_> = options.map(|option| Choice { node: option.node, text: option.name() }).collect();
    let declared = !choices.is_empty();
    if !declared {
        // A list without roles is whatever has newly appeared.
        let is_new =
            |node: &Node| !query.decoys.contains(&node.handle()) && !owners.contains(node) && !is_commentary(*node);
        let listed = popups
            .iter()
            .flat_map(|popup| popup.subtree())
            .filter(|node| node.content().is_some_and(|text| !text.trim().is_empty()));
        let mut holders: Vec<_> =
            listed.filter_map(Node::parent).filter(|holder| is_shown(*holder)).map(line_of).collect();
        holders.extend(texts_like(page, &query.value));
        holders.order_by(Ord::cmp);
        holders.dedup();
        // A line that wraps another with the same text is the same option.
        holders.dedup_by(|inner, outer| outer.contains(*inner) && content(*outer) == content(*inner));
        choices = holders.into_iter().filter(is_new).map(|node| Choice { node, text: content(node) }).collect();
        choices.retain(|choice| !mentions(&fold(&choice.text), NOTHING));
    }
    let (chosen, exact) = choose(&choices, &query.value);
    let option = if let [index] = chosen[..] { Some(&choices[index]) } else { None };
    let shown = control.as_ref().map(|control| scene.value(control)).unwrap_or_default();
    let (held, wanted) = (fold(&shown), fold(&query.value));
    let around = popups.iter().copied().chain(owners.iter().filter_map(|owner| owner.parent()));
    Offer {
        option: option.map(|option| scene.spot(option.node)),
        exact,
        namesakes: if chosen.len() > 1 { apart(&choices, &chosen) } else { Vec::new() },
        selected: option.is_some_and(|option| {
            scene.as_control(option.node).is_checked()
                && option.node.ancestors().any(|outer| is_true(outer, "aria-multiselectable"))
        }),
        names: option.map_or_else(|| nearest(&choices, &query.value), |option| vec![option.text.clone()]),
        others: (0..choices.len())
            .filter(|index| !chosen.contains(index))
            .take(300)
            .map(|index| choices[index].text.clone())
            .collect(),
        open: owners
            .iter()
            .find_map(|owner| owner.attribute("aria-expanded"))
            .map_or(!choices.is_empty(), |open| open == "true"),
        several: popups.iter().any(|popup| is_true(*popup, "aria-multiselectable")),
        empty: !declared && around.into_iter().any(|popup| mentions(&fold(&content(popup)), NOTHING)),
        filter: filter.map(|field| field.node.handle()),
        pane: choices
            .first()
            .and_then(|first| first.node.ancestors().take(6).find(|outer| is_pane(*outer)))
            .map(Node::handle),
        holds: has_words(&held, &wanted) || has_words(&wanted, &held),
        typed: control
            .as_ref()
            .is_some_and(|control| control.takes_typing() && control.node.attribute("value").is_some()),
        menu: popups.iter().any(|popup| declared_role(*popup) == "menu"),
        shown,
    }
}

const NOTHING: &str = "no options|no results|no result|no matches|no match|not found|nothing found|no data";

/// A list that scrolls by its own script still holds something far taller than itself.
fn is_pane(element: Node) -> bool {
    let height = element.rect().height;
    element.has(Flags::SCROLLS)
        || (height > 0 && element.child_elements().any(|child| child.rect().height > 2 * height))
}

fn is_commentary(node: Node) -> bool {
    node.ancestors().take(3).chain([node]).any(|outer| {
        outer.attribute("aria-live").is_some() || matches!(declared_role(outer), "status" | "log" | "alert")
    })
}

/// The lists that the control says it owns, else the open one nearest to it that no other control owns.
fn popups<'p>(scene: &Scene<'p>, owners: &[Node<'p>]) -> Vec<Node<'p>> {
    let owned = |owner: Node<'p>| {
        ["aria-controls", "aria-owns"].into_iter().flat_map(move |name| scene.names.referenced(owner, name))
    };
    // Some declare a list of no size for screen readers, and draw the real one beside it.
    let drawn = |popup: Node<'p>| {
        let shell =
            popup.parent().filter(|shell| popup.is_visible() && !owners.iter().any(|owner| shell.contains(*owner)));
        std::iter::once(popup).chain(shell).find(|each| is_shown(*each))
    };
    let declared: Vec<_> = owners
        .iter()
        .flat_map(|owner| std::iter::once(*owner).chain(owner.parent()))
        .flat_map(owned)
        .filter_map(drawn)
        .collect();
    let Some(owner) = owners.first().filter(|_| declared.is_empty()) else {
        return declared.into_iter().take(1).collect();
    };
    let taken: Vec<_> = scene.fields().flat_map(|field| owned(field.node)).collect();
    let is_list = |list: &Node<'p>| {
        matches!(declared_role(*list), "listbox" | "menu" | "tree") && is_shown(*list) && !taken.contains(list)
    };
    let distance = |list: &Node<'p>| {
        let (from, to) = (owner.rect(), list.rect());
        let across = (to.x - from.right()).max(from.x - to.right()).max(0);
        (across + (to.y - from.bottom()).max(from.y - to.bottom()).max(0), list.index().abs_diff(owner.index()))
    };
    scene
        .page
        .elements()
        .filter(is_list)
        .min_by_key(distance)
        .filter(|list| distance(list).0 < 80)
        .into_iter()
        .collect()
}
