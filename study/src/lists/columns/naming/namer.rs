//! Hands out names: the page's own first, then those of roles, then the best that is left.

use vecmap::VecMap;

use super::clues::{JUDGED, judged_as};
use super::{Naming, Plan, given_name, offers, wording};
use crate::Node;
use crate::dom::sketch::hash;
use crate::lists::columns::draft::Draft;
use crate::lists::columns::extras::exact_key;
use crate::lists::columns::names;
use crate::lists::columns::pieces::Medium;
use crate::mask;
use crate::roles::Role;
use crate::sorting::Sorting;
use crate::values::Form;

/// Rare values with no name share one column once there would be this many columns of them.
const TOO_MANY_RARE: usize = 3;

/// Whether most values of `inner` lie in the links of `links`, or hold them.
fn is_on(inner: &Draft, links: &Draft) -> bool {
    let pairs = || {
        (0..links.rows().min(40)).filter_map(|row| Some((links.value(row)?.1, inner.value(row).map(|(_, node)| node))))
    };
    let on = pairs().filter(|&(link, node)| {
        node.is_some_and(|node| link.contains(node) || (inner.is_whole && node.contains(link)))
    });
    2 * on.count() > pairs().count()
}

/// Rows are opened one at a time, so a text inside the first looks rare though every row may have one.
fn is_unfolded(draft: &Draft) -> bool {
    let is_open = |node: Node| {
        node.attribute("aria-expanded") == Some("true") || (node.tag() == "details" && node.attribute("open").is_some())
    };
    let follows_opener = |node: Node| {
        let mut around = node.ancestors().take(8);
        around.any(|outer| outer.subtree().take_while(|&inner| inner < node).take(40).any(is_open))
    };
    draft.share(&|text, node| text.split(' ').count() > 2 && follows_opener(node)) > 0.5
}

pub struct Namer<'a, 'p> {
    pub naming: &'a mut Naming,
    pub drafts: &'a [Draft<'p>],
    /// By key, the names that the markup suggested. `fields` still takes them, so no other column may have one.
    pub former: &'a VecMap<String, String>,
}

impl Namer<'_, '_> {
    fn is_shown(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.naming.0.values().any(|plan| matches!(plan, Plan::Named(own, _) if own.to_lowercase() == name))
    }

    fn has_role(&self, role: Role) -> bool {
        self.naming
            .0
            .values()
            .any(|plan| matches!(plan, Plan::Named(_, Some(own)) if judged_as(*own) == judged_as(role)))
    }

    /// Free of other columns, and of their roles.
    fn is_free(&self, name: &str, draft: &Draft) -> bool {
        let is_numbered = name.ends_with(char::is_numeric) || name == "text";
        let was_another =
            || self.former.iter().any(|(key, own)| *key != draft.column.key && own.eq_ignore_ascii_case(name));
        let is_taken_role = draft.header.is_empty()
            && Role::of(name).is_some_and(|role| JUDGED.contains(&judged_as(role)) && self.has_role(role));
        !(self.is_shown(name) || is_taken_role || (is_numbered && was_another()))
    }

    fn name_of(&self, draft: &Draft) -> Option<String> {
        match self.naming.0.get(&draft.column.key)? {
            Plan::Named(name, _) => Some(name.clone()),
            _ => None,
        }
    }

    pub fn is_open(&self, draft: &Draft) -> bool {
        !self.naming.0.contains_key(&draft.column.key)
    }

    pub fn give(&mut self, key: &str, name: &str, role: Option<Role>) {
        let name = names::unique(&mask::text(name), |name| self.is_shown(name));
        self.naming.0.insert(key.to_owned(), Plan::Named(name, role));
    }

    /// A part of a table's cell is named after the cell's header too.
    fn in_full(&self, draft: &Draft, name: &str) -> String {
        let is_its_cell = |other: &&Draft| other.is_whole && other.header == draft.header;
        let header = self
            .drafts
            .iter()
            .find(is_its_cell)
            .and_then(|cell| self.name_of(cell))
            .unwrap_or_else(|| draft.header.clone());
        if draft.header.is_empty() || name.starts_with(&header) { name.to_owned() } else { format!("{header} {name}") }
    }

    /// Gives the first name that is free.
    fn offer(&mut self, draft: &Draft, names: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
        let name =
            names.into_iter().map(|name| self.in_full(draft, name.as_ref())).find(|name| self.is_free(name, draft));
        name.inspect(|name| self.give(&draft.column.key, name, Role::of(name))).is_some()
    }

    fn give_plain(&mut self, draft: &Draft, name: &str) {
        let name = names::unique(&self.in_full(draft, name), |name| !self.is_free(name, draft));
        self.give(&draft.column.key, &name, None);
    }

    fn pool(&mut self, draft: &Draft, name: &str) {
        let key = format!("pool {name}");
        if !self.naming.0.contains_key(&key) {
            self.give(&key, name, None);
        }
        self.naming.0.insert(draft.column.key.clone(), Plan::Into(key));
    }

    pub fn by_page_and_role(&mut self, roles: &[Option<Role>]) {
        let drafts = self.drafts;
        for is_headed in [true, false] {
            for (draft, &role) in drafts.iter().zip(roles).filter(|(draft, _)| draft.is_headed() == is_headed) {
                // A synonym that the markup offers stays, so that a list of people has a `name`.
                let by_role = |role: Role| {
                    let is_kept = Role::of(&draft.suggested).is_some_and(|own| own == role || role.accepts(own));
                    let name = if is_kept && draft.suggested.len() > 3 { &draft.suggested } else { role.name() };
                    if role == Role::Link { "link".to_owned() } else { self.in_full(draft, name) }
                };
                let name = given_name(draft, drafts).or_else(|| role.map(by_role));
                if let Some(name) = name.filter(|_| self.is_open(draft) && !draft.column.key.ends_with(&exact_key("")))
                {
                    let is_clash = draft.is_labelled && self.is_shown(&name);
                    self.give(&draft.column.key, &if is_clash { self.in_full(draft, &name) } else { name }, role);
                }
            }
        }
    }

    pub fn texts(&mut self) {
        let drafts = self.drafts;
        let is_moment = |draft: &Draft| draft.column.key.ends_with(&exact_key(""));
        let mut open: Vec<_> = (0..drafts.len())
            .filter(|&at| drafts[at].is_text() && self.is_open(&drafts[at]) && !is_moment(&drafts[at]))
            .collect();
        // The fuller columns choose first, and a fixed text waits to see whether it is a label.
        open.order_by_key(|&at| (2 * drafts[at].filled() < drafts[at].rows(), drafts[at].distinct() == 1));
        let own_link = drafts.iter().find(|draft| draft.is_own_link);
        let mut unnamed = Vec::new();
        for at in open {
            let draft = &drafts[at];
            let before = at.checked_sub(1).map(|before| &drafts[before]).filter(|before| self.is_open(before));
            let label = before.and_then(|before| Some((before, wording::lead_in(before, draft)?)));
            if !self.is_open(draft) {
                continue;
            }
            if let Some((before, _)) = label.filter(|(_, label)| self.offer(draft, [label])) {
                let text = before.sample().next().map_or(0, |(text, _)| hash(text));
                self.naming.0.insert(before.column.key.clone(), Plan::Label(text));
            } else if !self.offer(draft, offers::telling(draft, own_link.is_some_and(|links| is_on(draft, links)))) {
                unnamed.push(at);
            }
        }
        let is_rare = |draft: &Draft| !draft.is_whole && 4 * draft.filled() <= draft.rows() && !is_unfolded(draft);
        let rare = unnamed.iter().filter(|&&at| is_rare(&drafts[at])).count();
        let has_notes = rare >= TOO_MANY_RARE || self.naming.0.contains_key("pool notes");
        for at in unnamed {
            let draft = &drafts[at];
            let is_after_title = at > 0
                && matches!(self.naming.0.get(&drafts[at - 1].column.key), Some(Plan::Named(_, Some(Role::Title))));
            if has_notes && is_rare(draft) {
                self.pool(draft, "notes");
            } else if !self.offer(draft, offers::general(draft, is_after_title)) {
                let is_number = draft.suggested == "number" || draft.form() == Form::Number;
                self.give_plain(draft, if is_number { "number" } else { "text" });
            }
        }
        for moments in drafts.iter().filter(|draft| is_moment(draft)) {
            let shown = drafts.iter().find(|shown| exact_key(&shown.column.key) == moments.column.key);
            if self.is_open(moments) {
                let name = shown.and_then(|shown| self.name_of(shown)).unwrap_or_else(|| "date".into());
                self.give(&moments.column.key, &format!("{name} exact"), None);
            }
        }
    }

    pub fn addresses(&mut self) {
        let drafts = self.drafts;
        let mut open: Vec<_> = drafts.iter().filter(|draft| !draft.is_text() && self.is_open(draft)).collect();
        // Pictures first, since a link may be named for the picture that it is on.
        open.order_by_key(|draft| (draft.medium == Medium::Link, 2 * draft.filled() < draft.rows()));
        for draft in open {
            let is_rare = 2 * draft.filled() < draft.rows();
            if draft.medium == Medium::Image {
                let is_first = draft.header.is_empty() && !self.has_role(Role::Image) && !is_rare;
                let names = offers::picture_kind(draft)
                    .or_else(|| (is_first || !draft.header.is_empty()).then(|| "image".into()));
                if !self.offer(draft, names) {
                    self.pool(draft, "more images");
                }
            } else if offers::are_errands(draft) {
                self.naming.0.insert(draft.column.key.clone(), Plan::Hidden);
            } else {
                let captions = drafts.iter().filter(|other| other.medium != Medium::Link && is_on(other, draft));
                let names = offers::for_links(draft, captions.filter_map(|caption| self.name_of(caption)).collect());
                let is_named = !(is_rare && draft.filled() == 1 && draft.rows() > 5) && self.offer(draft, names);
                if !is_named && (is_rare || !self.offer(draft, ["link", "other link"])) {
                    self.pool(draft, "more links");
                }
            }
        }
    }
}
