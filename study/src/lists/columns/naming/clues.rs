//! The features by which a column is given a role. `cargo fit fit columns` writes their weights.

use vecmap::VecSet;

use super::wording::{affix, declared, own_markup};
use crate::Node;
use crate::dom::facts::{is_heading, lineage};
use crate::dom::sketch::ratio;
use crate::lists::columns::draft::Draft;
use crate::lists::columns::extras::is_date;
use crate::lists::columns::guess;
use crate::lists::columns::reading::is_struck;
use crate::model::{Features, Leaning};
use crate::page::Flags;
use crate::roles::Role;
use crate::sorting::Gathering;
use crate::text::words::{identifier_words, plain};
use crate::values::{self, Form};

/// The roles that are judged by the model. A body is a row's description.
pub const JUDGED: [Role; 8] =
    [Role::Title, Role::Price, Role::Date, Role::Author, Role::Description, Role::Brand, Role::Company, Role::Location];

pub fn judged_as(role: Role) -> Role {
    match role {
        Role::Body => Role::Description,
        Role::Address => Role::Location,
        Role::Sender => Role::Author,
        other => other,
    }
}

/// Whether only its look speaks for a column's role, where that is not enough: a company, a brand, a person and a
/// job are all a few words with capitals.
pub fn is_guess(role: Role, features: &Features) -> bool {
    matches!(role, Role::Company | Role::Brand) && !features.iter().any(|feature| feature.name.ends_with("says so"))
}

/// What is known of one column, whichever role is asked about.
pub struct Clues {
    /// Each source of words, with the roles that it speaks of.
    said: Vec<(&'static str, VecSet<Role>)>,
    looks: Vec<(&'static str, f32)>,
}

/// The roles in an element's classes and ids: those that are called by their own name, and all.
fn roles_in(node: Node, named: &mut VecSet<Role>, hinted: &mut VecSet<Role>) {
    let names = ["class", "id", "data-testid", "data-test", "data-hook", "data-qa"]
        .into_iter()
        .filter_map(|name| node.attribute(name));
    for name in names.flat_map(str::split_ascii_whitespace).filter(|name| !name.contains([':', '['])).take(8) {
        // In `block__element--state`, only the element says what it is.
        let name = name.rsplit("__").next().unwrap_or(name);
        for word in identifier_words(name).filter(|word| word.len() > 3 || word == "by") {
            let Some(role) = Role::of(&word).filter(|&role| role != Role::Title || Role::ending(name) == Some(role))
            else {
                continue;
            };
            if word == role.name() { &mut *named } else { &mut *hinted }.insert(judged_as(role));
        }
        if Role::ending(name) == Some(Role::OldPrice) {
            named.insert(Role::OldPrice);
        }
    }
}

fn said(draft: &Draft) -> Vec<(&'static str, VecSet<Role>)> {
    let one = |role: Option<Role>| role.map(judged_as).into_iter().gather::<VecSet<_>>();
    let (mut named, mut hinted, mut outer) = (VecSet::new(), VecSet::new(), VecSet::new());
    let middle = draft.sample().nth(draft.sample().count() / 2).map(|(_, node)| node);
    for (level, node) in middle
        .into_iter()
        .flat_map(|node| own_markup(draft, node))
        .filter(|node| node.attribute("class").is_some())
        .take(3)
        .enumerate()
    {
        let (mut own, mut more) = (VecSet::new(), VecSet::new());
        roles_in(node, &mut own, &mut more);
        if level == 0 || (level == 1 && named.is_empty() && hinted.is_empty()) {
            (named, hinted) = (own, more);
        } else {
            outer.extend(own.into_iter().chain(more));
        }
    }
    let heading = if draft.is_labelled { &draft.suggested } else { &draft.header };
    let in_heading =
        || Role::of(heading).or_else(|| Role::ending(heading)).or_else(|| Role::of(heading.split(' ').next()?));
    let by_values = guess::agreed(draft.sample()).and_then(|name| Role::of(&name));
    vec![
        ("heading", one(in_heading())),
        ("microdata", one(middle.and_then(|node| declared(draft, node)).and_then(|name| Role::of(&name)))),
        ("class", named),
        ("word in class", hinted),
        ("outer class", outer),
        ("wording, link or icon", one(by_values)),
        ("first word", one(affix(draft, true).and_then(|words| Role::of(&words)))),
    ]
}

fn is_like_a_name(text: &str) -> bool {
    let text = text.strip_prefix("By ").or_else(|| text.strip_prefix("by ")).unwrap_or(text);
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase) && !word.contains(char::is_numeric);
    (2..=3).contains(&text.split(' ').count()) && text.split(' ').all(is_capitalised)
}

fn is_price(text: &str) -> bool {
    Form::of(text) == Form::Money || (text.len() <= 48 && values::looks_like_money(text))
}

/// How it is written and where it stands. `texts` are all the columns of text, with this one at `at`.
fn looks(at: usize, texts: &[&Draft], own_link: Option<&Draft>, kinds: &[Kinds]) -> Vec<(&'static str, f32)> {
    let (draft, own) = (texts[at], &kinds[at]);
    let flag = |is_so: bool| f32::from(u8::from(is_so));
    let near = |passes: &dyn Fn(Node) -> bool| draft.share(&|_, node| lineage(node).take(3).any(passes));
    let has_link = |node: Node| {
        node.attribute("href").is_some() || (draft.is_whole && node.subtree().take(6).any(|inner| inner.tag() == "a"))
    };
    let rows = || (0..draft.rows().min(30)).filter_map(|row| Some((draft.value(row)?, own_link?.value(row)?)));
    let with_own_link = |passes: &dyn Fn(&str, Node, &str, Node) -> bool| {
        ratio(
            rows().filter(|&((text, node), (address, link))| passes(text, node, address, link)).count(),
            rows().count(),
        )
    };
    let is_in_address = |text: &str, address: &str| {
        let (words, address) = (plain(&text[..text.floor_char_boundary(80)]), address.to_lowercase());
        let long = || words.split(' ').filter(|word| word.len() > 3);
        long().count() > 1 && 2 * long().filter(|word| address.contains(word)).count() > long().count()
    };
    let is_first = |is_kind: &dyn Fn(&Kinds) -> bool| {
        is_kind(own) && !kinds[..at].iter().any(|other| is_kind(other) && other.is_usual)
    };
    let any = |is_kind: &dyn Fn(&Kinds) -> bool| flag(kinds.iter().any(|other| is_kind(other) && other.is_usual));
    let is_dearer = |other: &Draft| {
        // Prices side by side are written alike, so their digits alone compare.
        let amount =
            |of: &Draft, row: usize| of.value(row)?.0.replace(|c: char| !c.is_ascii_digit(), "").parse::<u64>().ok();
        (0..draft.rows().min(30))
            .any(|row| amount(draft, row).zip(amount(other, row)).is_some_and(|(one, two)| one > two))
    };
    let mut prices =
        texts.iter().zip(kinds).filter(|(_, kinds)| kinds.price > 0.5 && own.price > 0.5).map(|(&other, _)| other);
    let (length, variety) = (own.length, ratio(draft.distinct(), draft.sample().count()));
    vec![
        ("any column", 1.0),
        ("filled", ratio(draft.filled(), draft.rows())),
        ("varied", variety),
        ("constant", flag(draft.distinct() == 1 && draft.filled() > 2)),
        ("prices", own.price),
        ("dates", own.date),
        ("numbers", draft.share(&|text, _| !text.contains(char::is_alphabetic)) * (1.0 - own.price.max(own.date))),
        ("has digits", draft.share(&|text, _| text.contains(char::is_numeric))),
        ("has a clock time", own.date * draft.share(&|text, _| text.contains(':'))),
        ("under 4 letters", flag(length < 4)),
        ("under 20 letters", flag(length < 20)),
        ("over 45 letters", flag(length > 45)),
        ("over 100 letters", flag(length > 100)),
        ("longest", flag(kinds.iter().all(|other| other.length <= length || !other.is_usual))),
        ("one word", draft.share(&|text, _| !text.contains(' ') && text.len() < 24)),
        ("like a name", draft.share(&|text, _| is_like_a_name(text))),
        (
            "like a place",
            draft.share(&|text, _| {
                text.len() < 40 && text.split_once(", ").is_some_and(|(_, rest)| rest.starts_with(char::is_uppercase))
            }),
        ),
        ("sentences", draft.share(&|text, _| text.ends_with(['.', '…', '。', '!', ']']) || text.contains(". "))),
        ("in a heading", near(&is_heading)),
        ("first heading", flag(is_first(&|kinds| kinds.is_heading))),
        ("bold", near(&|node| node.has(Flags::BOLD))),
        ("struck", near(&is_struck).max(flag(draft.suggested == "old price"))),
        ("in <time>", near(&|node| node.tag() == "time")),
        ("linked", near(&has_link)),
        ("on the row's link", with_own_link(&|_, node, _, link| link.contains(node) || node.contains(link))),
        ("in the row's address", with_own_link(&|text, _, address, _| is_in_address(text, address))),
        ("first words", flag(is_first(&|kinds| kinds.is_words))),
        ("first date", flag(is_first(&|kinds| kinds.date > 0.5))),
        ("first price", flag(is_first(&|kinds| kinds.price > 0.5))),
        ("above another price", flag(prices.any(is_dearer))),
        ("before a heading", flag(kinds[at + 1..].iter().any(|other| other.is_heading && other.is_usual))),
        ("after a heading", flag(at > 0 && kinds[at - 1].is_heading)),
        ("late in the row", ratio(at, texts.len())),
        ("labelled", flag(draft.is_headed())),
        ("rows have prices", any(&|kinds| kinds.price > 0.5)),
        ("rows have dates", any(&|kinds| kinds.date > 0.5)),
        ("rows have long text", any(&|kinds| kinds.length > 200)),
    ]
}

/// What other columns are compared by.
struct Kinds {
    price: f32,
    date: f32,
    length: usize,
    is_heading: bool,
    is_words: bool,
    is_usual: bool,
}

impl Kinds {
    fn of(draft: &Draft) -> Self {
        let price = draft.share(&|text, _| is_price(text));
        let date = draft.share(&|text, _| is_date(text) || guess::is_relative_date(text));
        let length = draft.mean_length();
        Self {
            price,
            date,
            length,
            is_heading: draft.share(&|_, node| lineage(node).take(3).any(is_heading)) > 0.5,
            is_words: price.max(date) < 0.5
                && length > 3
                && draft.form() == Form::Words
                && 2 * draft.distinct() > draft.sample().count(),
            is_usual: draft.is_usual(),
        }
    }
}

impl Clues {
    pub fn of(texts: &[&Draft], own_link: Option<&Draft>) -> Vec<Self> {
        let kinds: Vec<_> = texts.iter().map(|draft| Kinds::of(draft)).collect();
        (0..texts.len()).map(|at| Self { said: said(texts[at]), looks: looks(at, texts, own_link, &kinds) }).collect()
    }

    /// Their score is the log of the odds that the column has the role, against no column having it.
    pub fn features(&self, role: Role) -> Features {
        let (mut features, name) = (Features::default(), role.name());
        for (source, roles) in self.said.iter().filter(|(_, roles)| !roles.is_empty()) {
            if roles.contains(&role) {
                // What all roles share counts double, so that fitting leans on it and a rare role gains from it.
                features.add(format!("{source} says so"), Leaning::For, 2.0f32);
                features.add(format!("{name}: {source} says so"), Leaning::Either, true);
            } else {
                features.add(format!("{source} says otherwise"), Leaning::Against, true);
            }
            if role == Role::Price && roles.contains(&Role::OldPrice) {
                features.add("price: called a former price", Leaning::Against, true);
            }
        }
        for &(look, value) in self.looks.iter().filter(|&&(_, value)| value > 0.0) {
            features.add(format!("{name}: {look}"), Leaning::Either, value);
            if matches!(look, "any column" | "filled" | "constant" | "numbers" | "under 4 letters") {
                features.add(look, Leaning::Either, 2.0 * value);
            } else if matches!((look, role), ("prices", Role::Price) | ("dates", Role::Date)) {
                features.add("has the role's form", Leaning::For, 2.0 * value);
            } else if matches!(look, "prices" | "dates") {
                features.add("has another role's form", Leaning::Against, 2.0 * value);
            }
        }
        features
    }
}
