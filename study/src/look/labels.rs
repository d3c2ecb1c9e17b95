//! The controls that a visible label may mean, best first.

use listwright_protocol::look::Purpose;

use super::items::Part;
use super::names::code_names;
use super::overlay::is_about_consent;
use super::roles::{Role, heading_level, structure};
use super::scene::{Control, Scene, is_faint, is_shown};
use super::wording::{Fit, closeness, fit, fold, has_words, is_one_of};
use crate::page::Node;
use crate::sorting::Sorting;

/// From this score on, a match is the label itself and no guess.
pub const SURE: i32 = 76;
const ROLE_WORDS: &str =
    "button|link|tab|field|box|input|textbox|checkbox|switch|radio|dropdown|select|combobox|menu|option";

pub struct Match<'p> {
    pub control: Control<'p>,
    /// The controls that the label stands over, if it names a group of choices or boxes.
    pub members: Vec<Control<'p>>,
    pub score: i32,
}

fn points(fit: Fit) -> i32 {
    match fit {
        Fit::Exact => 100,
        Fit::Trimmed => 92,
        Fit::Slip => 72,
        Fit::Start => 60,
        Fit::Within => 54,
    }
}

impl<'p> Scene<'p> {
    /// The best matches. More than one means that the label is ambiguous.
    pub fn matches(&self, label: &str, purpose: Purpose) -> Vec<Match<'p>> {
        let wanted = fold(label);
        let fills = matches!(purpose, Purpose::Fill | Purpose::Type | Purpose::Upload);
        let scored = |control: &Control<'p>| {
            let score = self.score(control, &wanted)? - handicap(control, purpose);
            Some(Match { control: control.clone(), members: Vec::new(), score })
        };
        let mut matches: Vec<_> = self.controls.iter().filter_map(scored).collect();
        let best = matches.iter().map(|found| found.score).max().unwrap_or_default();
        if best < SURE && (fills || purpose != Purpose::Click || matches.is_empty()) {
            for (caption, score) in self.captions_fitting(&wanted) {
                let pointed = || Some(Match { control: self.as_control(caption), members: Vec::new(), score });
                matches.extend(if fills { self.under(caption, score) } else { pointed() });
            }
        }
        let rank =
            |found: &Match<'p>| (found.score + self.prominence(found.control.node), !is_faint(found.control.node));
        let best = matches.iter().map(rank).max();
        matches.retain(|found| Some(rank(found)) == best);
        matches.order_by_key(|found| found.control.node);
        matches.dedup_by(|next, kept| is_same_target(&kept.control, &next.control));
        matches
    }

    fn score(&self, control: &Control<'p>, wanted: &str) -> Option<i32> {
        let by_name = |wanted: &str| {
            let own = control
                .names
                .iter()
                .enumerate()
                .filter_map(|(rank, name)| Some(points(fit(wanted, name)?) - 3 * rank.min(1) as i32));
            let near = control.nearby.iter().enumerate().filter_map(|(rank, text)| {
                Some(
                    points(fit(wanted, text)?)
                        - if rank > 0 {
                            26
                        } else if control.names.is_empty() {
                            6
                        } else {
                            10
                        },
                )
            });
            own.chain(near).max()
        };
        let by_code =
            || code_names(control.node).iter().any(|name| fit(wanted, name) == Some(Fit::Exact)).then_some(64);
        // "Search button", or "button Search" as an outline writes it.
        let by_role = || {
            let ends = [wanted.rsplit_once(' ').map(|(name, role)| (role, name)), wanted.split_once(' ')];
            let (_, name) = ends.into_iter().flatten().find(|(word, _)| names_role(word, control.role))?;
            by_name(name).map(|score| score - 4)
        };
        let direct = by_name(wanted);
        if direct >= Some(SURE) {
            return direct;
        }
        direct.max(by_role()).max(by_code()).max(self.by_place(control, wanted))
    }

    /// "Delete Ada", "Billing street": the control's name, with words of its row or section.
    fn by_place(&self, control: &Control<'p>, wanted: &str) -> Option<i32> {
        let name = fold(&control.name());
        if !has_words(wanted, &name) {
            return None;
        }
        let rest = wanted.replacen(&name, " ", 1);
        let rest: Vec<_> = rest.split_whitespace().filter(|word| !is_one_of(word, "in|for|of|on|the|row")).collect();
        let groups = control
            .node
            .ancestors()
            .filter(|outer| matches!(structure(*outer), Some("group" | "form" | "dialog" | "region")));
        let mut place: Vec<_> = groups.map(|group| self.names.of_group(group)).collect();
        place.extend(self.record(control).into_iter().flat_map(|(_, lines)| lines));
        let is_whole_line = place.iter().any(|line| fold(line) == rest.join(" "));
        let place = fold(&place.join(" "));
        (!rest.is_empty() && rest.iter().all(|word| has_words(&place, word))).then_some(if is_whole_line {
            80
        } else {
            70
        })
    }

    /// Plain text and named groups that read like the label, innermost only.
    fn captions_fitting(&self, wanted: &str) -> Vec<(Node<'p>, i32)> {
        let items = self.items();
        let lines =
            items.iter().filter(|item| !matches!(item.part, Part::Control(_))).map(|item| (item.node, item.words()));
        let pieces = self.page.nodes().filter_map(|node| {
            Some((node.parent()?, node.content().filter(|text| node.is_visible() && text.len() < 200)?.to_owned()))
        });
        let declared =
            self.page.elements().filter_map(|element| Some((element, element.attribute("aria-label")?.to_owned())));
        let fitting =
            lines.chain(pieces).chain(declared).filter(|(_, words)| words.len() < wanted.len() + 200).filter_map(
                |(node, words)| {
                    let fit = fit(wanted, &words).filter(|fit| *fit >= Fit::Slip)?;
                    (is_shown(node) && node.tag() != "option").then_some((node, points(fit) - 10))
                },
            );
        let mut found: Vec<_> = fitting.collect();
        found.order_by_key(|(node, score)| (std::cmp::Reverse(*node), -score));
        found.dedup_by(|outer, inner| outer.0.contains(inner.0));
        found
    }

    /// The field, or the set of choices, that a caption stands over.
    fn under(&self, caption: Node<'p>, score: i32) -> Option<Match<'p>> {
        let is_usable = |control: &&Control<'p>| control.node >= caption && control.role != Role::Link;
        let around = std::iter::once(caption).chain(caption.ancestors().take(4));
        let holder = around.into_iter().find(|outer| self.within(*outer).iter().any(|control| is_usable(&control)))?;
        let after: Vec<_> = self.within(holder).iter().filter(is_usable).collect();
        let first = after.iter().take(2).find(|control| control.role.is_field()).unwrap_or(&after[0]);
        let next_caption = |control: &&&Control<'p>| {
            let mut between = (caption.end()..control.node.index()).map(|index| self.page.node(index));
            between.any(|node| heading_level(node).is_some() || node.tag() == "legend")
        };
        let is_alike = |control: &&&Control<'p>| {
            control.role == first.role
                && (first.role != Role::Radio || control.node.attribute("name") == first.node.attribute("name"))
        };
        let alike = after
            .iter()
            .skip_while(|control| control.node != first.node)
            .take(300)
            .take_while(|control| !next_caption(control));
        let members: Vec<_> = alike.filter(is_alike).map(|control| (*control).clone()).collect();
        // A heading over ordinary fields names none of them.
        let has_own_label =
            first.takes_typing() && first.role != Role::Number && !self.names.labels(first.node).is_empty();
        (!members.is_empty() && !has_own_label).then(|| Match { control: (*first).clone(), members, score })
    }

    /// What is in an open dialog comes before what is behind it, unless the dialog only asks about cookies.
    fn prominence(&self, node: Node<'p>) -> i32 {
        match self.modal.filter(|modal| modal.contains(node)) {
            Some(modal) if is_about_consent(modal) => -1,
            Some(_) => 9,
            None => 0,
        }
    }

    /// The controls whose names come closest to a label that matched nothing.
    pub fn nearest(&self, label: &str, purpose: Purpose) -> Vec<&Control<'p>> {
        let wanted = fold(label);
        let near =
            |control: &Control| closeness(&wanted, &control.name()) - f64::from(handicap(control, purpose)) / 50.0;
        let mut scored: Vec<_> = self
            .controls
            .iter()
            .filter(|control| !control.name().is_empty())
            .map(|control| (near(control), control))
            .collect();
        scored.order_by(|one, other| other.0.total_cmp(&one.0));
        scored.dedup_by_key(|(_, control)| control.name());
        scored.into_iter().take(4).map(|(_, control)| control).collect()
    }

    /// Whether the text stands anywhere on the page, or names a control.
    pub fn shows(&self, label: &str) -> bool {
        let wanted = fold(label);
        has_words(&fold(&self.page.root().text()), &wanted)
            || self
                .page
                .nodes()
                .filter(|node| node.is_visible())
                .filter_map(Node::content)
                .any(|text| has_words(&fold(text), &wanted))
            || self
                .controls
                .iter()
                .any(|control| control.names.iter().any(|name| fit(&wanted, name) >= Some(Fit::Trimmed)))
    }

    /// Whether a control of that name is on the page but not shown, as in a closed menu.
    pub fn hides(&self, label: &str) -> bool {
        let wanted = fold(label);
        let mut hidden = self.page.elements().filter(|element| !element.is_visible());
        hidden.any(|element| {
            Role::of(element).is_some_and(|role| self.names.of(element, role).iter().any(|name| fold(name) == wanted))
        })
    }
}

fn names_role(word: &str, role: Role) -> bool {
    word == role.word()
        || (is_one_of(word, ROLE_WORDS) && role.is_field() && !is_one_of(word, "button|link|tab|option"))
}

/// What a control loses for being an unlikely object of the verb.
fn handicap(control: &Control, purpose: Purpose) -> i32 {
    match (purpose, control.role) {
        (Purpose::Upload, Role::File) => 0,
        (Purpose::Upload, role) => {
            if role.is_field() {
                45
            } else {
                25
            }
        }
        // An open list bears the name of the control that opened it.
        (Purpose::Fill | Purpose::Type, Role::Listbox) => 8,
        (Purpose::Fill | Purpose::Type, role) if role.is_field() => 0,
        (Purpose::Fill | Purpose::Type, Role::Link) => 50,
        (Purpose::Fill | Purpose::Type, _) => 42,
        (_, Role::Link | Role::Clickable) => 1,
        (_, role) if role.is_field() && !role.is_toggle() => 4,
        _ => 0,
    }
}

/// One control inside the other, or two links to one address.
fn is_same_target(one: &Control, other: &Control) -> bool {
    let address = one.node.attribute("href").filter(|href| href.starts_with("http"));
    one.node.contains(other.node) || (address.is_some() && address == other.node.attribute("href"))
}
