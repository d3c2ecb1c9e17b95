//! Which option a value means, in a native list, a group, or a list that a widget has opened.
//!
//! Options get less leeway than labels: "Iceland" is one slip from "Ireland".

use listwright_protocol::look::{FindOption, Offer, Plan};

use super::names::content;
use super::roles::{Role, declared_role, is_true};
use super::scene::{Control, Scene, is_shown};
use super::wording::{clean, clip, closeness, fold, has_words, mentions};
use crate::page::{Flags, Node, Page};

pub struct Choice<'p> {
    pub node: Node<'p>,
    pub text: String,
}

/// The index of the option, and whether it is the value to the letter.
fn choose(choices: &[Choice], value: &str) -> Option<(usize, bool)> {
    let (value, wanted) = (value.trim(), fold(value));
    let by_code = |choice: &Choice| {
        ["value", "data-value"]
            .iter()
            .any(|name| choice.node.attribute(name).is_some_and(|code| code.eq_ignore_ascii_case(value)))
    };
    let exact: [&dyn Fn(&Choice) -> bool; 3] =
        [&|choice| choice.text == value, &|choice| fold(&choice.text) == wanted, &by_code];
    if let Some(index) = exact.iter().find_map(|fits| choices.iter().position(fits)) {
        return Some((index, true));
    }
    // "Paris" is "Paris, France" and "Express" is "Express delivery", but "Guinea" is not "Guinea-Bissau".
    let is_part = |choice: &Choice| {
        choice.text.split([',', '(', ')', '|', '·', '–', '—', ':']).any(|part| fold(part) == wanted)
            || choice.node.subtree().take(20).filter_map(Node::content).any(|part| fold(part) == wanted)
    };
    let is_lead = |choice: &Choice| choice.text.match_indices(' ').any(|(gap, _)| fold(&choice.text[..gap]) == wanted);
    let loose: [&dyn Fn(&Choice) -> bool; 2] = [&is_part, &is_lead];
    let fitting = loose
        .iter()
        .map(|fits| (0..choices.len()).filter(|index| fits(&choices[*index])).collect::<Vec<_>>())
        .find(|all| !all.is_empty())?;
    (fitting.len() == 1 && !wanted.is_empty()).then(|| (fitting[0], false))
}

/// The options that a value names. The error goes on from the control's name.
pub fn choose_all(choices: &[Choice], value: &str, several: bool) -> Result<Vec<usize>, String> {
    let mut values = values(value);
    if several && values.len() == 1 && choose(choices, &values[0]).is_none() {
        values = value.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned).collect();
    }
    if !several && values.len() != 1 {
        return Err("takes one option.".to_owned());
    }
    let missing = |value: &str| {
        format!("has no option '{}'. It offers: {}.", clip(&clean(value), 60), nearest(choices, value).join(" | "))
    };
    values.iter().map(|value| choose(choices, value).map(|(index, _)| index).ok_or_else(|| missing(value))).collect()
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
        texts.sort_by(|one, other| other.0.total_cmp(&one.0));
    }
    let more = (texts.len() > MOST).then(|| format!("{} more", texts.len() - MOST));
    texts.iter().take(MOST).map(|(_, text)| clip(text, 50)).chain(more).collect()
}

pub fn pick(scene: &Scene, value: &str) -> Plan {
    let values = values(value);
    let decoys = values.iter().flat_map(|value| texts_like(scene.page, value)).map(Node::handle).collect();
    Plan::Pick { values, decoys }
}

/// The elements that show the value as their own text.
fn texts_like<'p>(page: &'p Page, value: &str) -> impl Iterator<Item = Node<'p>> + use<'p> {
    let wanted = fold(value);
    let is_like = move |node: &Node| {
        node.is_visible() && node.content().is_some_and(|text| text.len() < 200 && has_words(&fold(text), &wanted))
    };
    page.nodes().filter(is_like).filter_map(Node::parent).filter(|holder| holder.tag() != "option" && is_shown(*holder))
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
        let mut holders: Vec<_> = listed.filter_map(Node::parent).filter(|holder| is_shown(*holder)).collect();
        holders.extend(texts_like(page, &query.value));
        holders.sort_unstable();
        holders.dedup();
        choices = holders.into_iter().filter(is_new).map(|node| Choice { node, text: content(node) }).collect();
        choices.retain(|choice| !mentions(&fold(&choice.text), NOTHING));
    }
    let chosen = choose(&choices, &query.value);
    let option = chosen.map(|(index, _)| &choices[index]);
    let around = popups.iter().copied().chain(owners.iter().filter_map(|owner| owner.parent()));
    Offer {
        option: option.map(|option| scene.spot(option.node)),
        exact: chosen.is_some_and(|(_, exact)| exact),
        selected: option.is_some_and(|option| {
            scene.as_control(option.node).is_checked()
                && option.node.ancestors().any(|outer| is_true(outer, "aria-multiselectable"))
        }),
        names: option.map_or_else(|| nearest(&choices, &query.value), |option| vec![option.text.clone()]),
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
        shown: control.map(|control| scene.value(&control)).unwrap_or_default(),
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
