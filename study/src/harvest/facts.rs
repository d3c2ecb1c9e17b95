//! All that a page states about its subject, each under one name.

use listwright_protocol::harvest::{Fact, WantedCell};
use listwright_protocol::lists::Field;

use super::pairs::{LINE_NODES, Marking, Pair};
use super::statements::Statements;
use super::subject::Subject;
use super::{forms, names, price, prose, ranking};
use crate::dom::facts::Mass;
use crate::mask;
use crate::roles::Role;

/// In characters. A shorter text that nothing names is a caption or a notice.
const SHORTEST_BODY: usize = 20;
/// Nearer to the heading than this, a label is the subject's even if every page has the same value for it.
const NEAR: f32 = 0.4;

/// Structured data first, then what the page labels, then what it only shows, then Open Graph.
pub fn of(page: &Statements) -> Vec<Fact> {
    let mut facts = Facts { page, all: Vec::new() };
    for (name, value) in &page.structured {
        facts.add(name, value, false);
    }
    let title = ["name", "headline"].into_iter().find(|name| facts.place(name).is_some()).unwrap_or("title");
    facts.add_shown(title, &page.subject.title(), false);
    let is_offered = price::is_offered(page);
    for pair in page.pairs.iter().filter(|pair| is_property(&page.subject, pair, is_offered)) {
        let may_be_frame = pair.marking < Marking::Aligned || page.subject.nearness(pair.node) < NEAR;
        let value = forms::trimmed(mask::labelled(&pair.label, &pair.value()).into_owned(), None);
        facts.add_shown(&names::column(&mask::text(&pair.label)), &value, may_be_frame);
    }
    let roles: &[Role] =
        if is_offered { &[Role::Price, Role::Availability, Role::Sku] } else { &[Role::Author, Role::Date] };
    roles.iter().for_each(|&role| facts.add_inferred(role));
    if let Some(main) = prose::texts(page).first().filter(|main| main.value.len() >= SHORTEST_BODY) {
        let text = page.masked("body", &main.value);
        // A text that is all labelled lines, or that structured data has, is there already.
        let within = facts.all.iter().filter(|fact| text.contains(&fact.value) || fact.value.contains(&text));
        if 10 * within.map(|fact| fact.name.len() + fact.value.len()).sum::<usize>() < 7 * text.len() {
            facts.add("body", &text, true);
        }
    }
    for (name, value) in &page.metas {
        let start = value.trim_end_matches(['.', '…']);
        if *name != "description" || !facts.all.iter().any(|fact| fact.value.starts_with(start)) {
            let name = if *name == "title" && facts.place("title").is_none() { title } else { name };
            facts.add(name, value, Role::of(name).is_some_and(forms::is_distinctive));
        }
    }
    facts.all
}

fn is_property(subject: &Subject, pair: &Pair, is_offered: bool) -> bool {
    let mass = pair.parts.iter().fold(Mass::default(), |sum, part| sum + subject.facts.mass(*part));
    let is_far = subject.nearness(pair.node) < NEAR;
    let is_above = subject.heading.is_some_and(|heading| pair.node < heading);
    // A shop's fields are for ordering, and far from the heading a titled row of links is a menu.
    if is_offered && mass.inputs > 0 || is_far && (is_above || mass.links > 3 && mass.linked == mass.text) {
        return false;
    }
    // A heading or a bold word is more often a title than a label, so it counts only where it names a role.
    match (pair.marking, Role::of(&pair.label)) {
        (Marking::Declared | Marking::Aligned, _) | (Marking::Stressed, Some(Role::Description | Role::Body)) => true,
        (Marking::Stressed, Some(_)) => pair.size() <= LINE_NODES / 4,
        _ => false,
    }
}

struct Facts<'s, 'p> {
    page: &'s Statements<'p>,
    all: Vec<Fact>,
}

impl Facts<'_, '_> {
    /// More than a result can hold, so that going past it is an error there and not a quiet cut here.
    const MOST: usize = 1_000;

    fn place(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|fact| fact.name == name)
    }

    fn add(&mut self, name: &str, value: &str, may_be_frame: bool) {
        if !name.is_empty() && !value.is_empty() && self.all.len() < Self::MOST && self.place(name).is_none() {
            self.all.push(Fact { name: name.to_owned(), value: self.page.masked(name, value), may_be_frame });
        }
    }

    /// `InStock` and "Only 3 left" are both worth having.
    fn add_shown(&mut self, name: &str, value: &str, may_be_frame: bool) {
        let is_structured = self.page.structured.iter().any(|(own, _)| own == name);
        match self.place(name) {
            None => self.add(name, value, may_be_frame),
            Some(place) if self.all[place].value == value => {}
            Some(_) => self.add(&format!("{name}_{}", if is_structured { "shown" } else { "2" }), value, may_be_frame),
        }
    }

    /// What the page shows with no label, unless a fact has this role or this value.
    fn add_inferred(&mut self, role: Role) {
        if self.all.iter().any(|fact| Role::of(&fact.name) == Some(role)) {
            return;
        }
        let field = Field { name: role.name().into(), description: None, kind: None, selector: None };
        // An author may be the assignee too.
        let is_labelled = |value: &str| {
            let mut alike = self.all.iter().filter(|fact| fact.value == value);
            alike.any(|fact| role != Role::Author || Role::of(&fact.name) == Some(Role::Sender))
        };
        let best = ranking::choices(self.page, &WantedCell { field, attribute: None }).into_iter().next();
        if let Some(best) = best.filter(|best| best.place.is_some() && !is_labelled(&best.value)) {
            self.add(role.name(), &best.value, best.may_be_frame);
        }
    }
}
