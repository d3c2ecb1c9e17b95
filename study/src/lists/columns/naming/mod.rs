//! Gives each column its role and its name, once, and keeps them from page to page.

mod by_elimination;
mod clues;
mod namer;
mod offers;
mod wording;

use serde::{Deserialize, Serialize};
use vecmap::VecMap;

pub use self::clues::JUDGED;
use self::clues::{Clues, judged_as};
use self::namer::Namer;
use super::draft::Draft;
use super::extras::exact_key;
use super::pieces::Medium;
use super::{Column, titles};
use crate::dom::sketch::hash;
use crate::mask;
use crate::model::{Features, Model};
use crate::roles::Role;
use crate::sorting::Sorting;
use crate::values::Form;

static MODEL: Model = Model::new(include_str!("weights.txt"));

/// Only this many columns, from the left, are judged for a role.
const MOST_JUDGED: usize = 40;

#[derive(Clone, Serialize, Deserialize)]
enum Plan {
    Named(String, Option<Role>),
    /// Its values go to the column with this key.
    Into(String),
    /// While it says only this, it is the label of the next column.
    Label(u32),
    Hidden,
}

/// By key.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Naming(VecMap<String, Plan>);

/// The places of the columns that are judged, each with its features for each of [`JUDGED`].
pub fn candidates(drafts: &[Draft]) -> Vec<(usize, [Features; JUDGED.len()])> {
    let is_judged = |draft: &Draft| {
        draft.is_text()
            && draft.filled() > 0
            && draft.suggested != "state"
            && !draft.column.key.ends_with(&exact_key(""))
    };
    let (places, texts): (Vec<_>, Vec<_>) =
        drafts.iter().enumerate().filter(|(_, draft)| is_judged(draft)).take(MOST_JUDGED).unzip();
    let clues = Clues::of(&texts, drafts.iter().find(|draft| draft.is_own_link));
    places.into_iter().zip(clues).map(|(at, clues)| (at, JUDGED.map(|role| clues.features(role)))).collect()
}

/// The name that the page gives a column.
fn given_name(draft: &Draft, drafts: &[Draft]) -> Option<String> {
    if draft.is_whole && !draft.header.is_empty() {
        let short = titles::without_count(&draft.header);
        let is_clear =
            drafts.iter().all(|other| other.header == draft.header || titles::without_count(&other.header) != short);
        return Some(if is_clear { short } else { &draft.header }.to_owned());
    }
    // A label whose own value is missing comes to stand before the price.
    let is_misplaced = || draft.form() == Form::Money && !offers::suits(&draft.suggested, draft);
    (draft.is_labelled && !is_misplaced()).then(|| draft.suggested.clone())
}

/// Each role goes to the column that is likeliest to have it, the surest first. The page's own words overrule the model.
/// Guesses come apart, each with its column's place: `fields` takes them, but they name nothing.
fn roles(drafts: &[Draft]) -> (Vec<Option<Role>>, Vec<(usize, Role)>) {
    let mut roles: Vec<_> =
        drafts.iter().map(|draft| given_name(draft, drafts).and_then(|name| Role::of(&name))).collect();
    if let Some(at) = drafts.iter().position(wording::holds_tags) {
        roles[at] = Some(Role::Tags);
    }
    let mut scores = Vec::new();
    for (at, features) in candidates(drafts) {
        let judged = JUDGED.into_iter().zip(&features);
        scores
            .extend(judged.map(|(role, features)| (MODEL.score(features), at, role, clues::is_guess(role, features))));
    }
    let mut guesses = Vec::new();
    scores.retain(|&(score, ..)| score > 0.0);
    // A few rows of another kind must not take a role from all the others.
    let is_rare = |at: usize| 5 * drafts[at].filled() < drafts[at].rows();
    scores.order_by(|one, other| is_rare(one.1).cmp(&is_rare(other.1)).then(other.0.total_cmp(&one.0)));
    for (_, at, role, is_guess) in scores {
        let is_free = roles[at].is_none() && !roles.iter().flatten().any(|&taken| judged_as(taken) == role);
        if is_free && offers::suits(role.name(), &drafts[at]) {
            roles[at] = Some(role);
            guesses.extend(is_guess.then_some((at, role)));
        }
    }
    for &(at, _) in &guesses {
        roles[at] = None;
    }
    by_elimination::lower_price(drafts, &mut roles);
    by_elimination::only_title(drafts, &mut roles);
    let has_title = roles.contains(&Some(Role::Title));
    for (role, draft) in roles.iter_mut().zip(drafts) {
        if *role == Some(Role::Description) && !has_title && !draft.is_headed() {
            *role = Some(Role::Body);
        } else if draft.is_own_link {
            *role = Some(Role::Link);
        }
    }
    let pictures = drafts
        .iter()
        .enumerate()
        .filter(|(_, draft)| draft.medium == Medium::Image && offers::picture_kind(draft).is_none());
    if let Some((at, _)) =
        pictures.rev().max_by_key(|(_, draft)| (4 * draft.filled() / draft.rows().max(1), draft.distinct() > 2))
    {
        roles[at] = Some(Role::Image);
    }
    (roles, guesses)
}

impl Naming {
    /// Text in the order of the page, then the row's own link, other links and pictures.
    pub fn columns(&mut self, drafts: Vec<Draft>, former: &VecMap<String, String>) -> Vec<Column> {
        if drafts.iter().any(|draft| !self.0.contains_key(&draft.column.key)) {
            let by_name = |draft| given_name(draft, &drafts).and_then(|name| Role::of(&name));
            let (roles, guesses) =
                if self.0.is_empty() { roles(&drafts) } else { (drafts.iter().map(by_name).collect(), Vec::new()) };
            let mut namer = Namer { naming: self, drafts: &drafts, former };
            namer.by_page_and_role(&roles);
            namer.texts();
            namer.addresses();
            for (at, guess) in guesses {
                if let Some(Plan::Named(_, role)) = self.0.get_mut(&drafts[at].column.key) {
                    role.get_or_insert(guess);
                }
            }
        }
        let mut kept: Vec<Draft> = Vec::new();
        for mut draft in drafts {
            match self.0.get(&draft.column.key).cloned() {
                Some(Plan::Named(..)) => kept.push(draft),
                Some(Plan::Into(key)) => {
                    // Its values are masked by the name that they had.
                    let label = mask::Label::of(&[&draft.column.name, &draft.column.heading]);
                    draft.column.cells.iter_mut().for_each(|cell| *cell = label.mask(cell).into_owned());
                    draft.column.key = key;
                    match kept.iter_mut().find(|pool| pool.column.key == draft.column.key) {
                        Some(pool) => pool.absorb(draft),
                        None => kept.push(draft),
                    }
                }
                Some(Plan::Label(fixed)) => {
                    draft.column.cells.iter_mut().filter(|cell| hash(cell) == fixed).for_each(String::clear);
                    draft.column.key.push_str("@other");
                    if draft.filled() > 0 {
                        let mut namer = Namer { naming: self, drafts: &[], former };
                        if namer.is_open(&draft) {
                            namer.give(&draft.column.key, "label", None);
                        }
                        kept.push(draft);
                    }
                }
                Some(Plan::Hidden) | None => {}
            }
        }
        kept.order_by_key(|draft| if draft.is_own_link { 1 } else { 2 * draft.medium as u8 });
        let named = |Draft { mut column, .. }: Draft| {
            let Some(Plan::Named(name, role)) = self.0.get(&column.key) else { return None };
            (column.name, column.role) = (name.clone(), *role);
            Some(column)
        };
        kept.into_iter().filter_map(named).collect()
    }
}
