//! The names that a column's markup and values offer.

use crate::Node;
use crate::dom::facts::{is_heading, lineage};
use crate::lists::columns::draft::Draft;
use crate::lists::columns::extras::is_date;
use crate::lists::columns::guess;
use crate::lists::columns::labels::may_be_label;
use crate::lists::columns::names::{EMPTY_WORDS, FIELD_WORDS};
use crate::page::Flags;
use crate::roles::Role;
use crate::text::words::{Vocabulary, identifier_words, is_one_of, plain};
use crate::values::Form;

/// Things that a row may tell, beside the roles. Only known words name a column, since those for looks are endless.
static NOUNS: Vocabulary = Vocabulary::new(
    "signature|quote|reputation|member|membergroup|joined|edited|editor|moderator|assignee|milestone|priority|\
     project|branch|commit|license|licence|platform|format|edition|issue|volume|series|episode|season|chapter|isbn|doi|\
     journal|citation|forum|board|channel|team|league|player|speaker|host|organizer|director|cast|cuisine|ingredient|\
     feature|benefit|amenity|material|variant|model|unit|fuel|engine|transmission|offer|promo|promotion|coupon|deal|deposit|\
     rent|tax|bid|deadline|distance|district|zip|postcode|floor|room|bedroom|bathroom|hour|schedule|age|gender|job|\
     skill|experience|education|industry|sector|specialty|download|follower|subscriber|thanks|reaction|share|attachment|\
     file|filename|tagline|kicker|eyebrow|warranty|origin|destination|departure|arrival|progress|verdict|award",
);
/// Words for fields that classes more often use for looks and layout.
static STYLE_WORDS: Vocabulary =
    Vocabulary::new("size|color|weight|section|area|cover|site|view|views|image|heading|place|from|state");
static LINKING_WORDS: Vocabulary = Vocabulary::new("on|at|in|of|from|for|to|the|a|an|and|re|am|le|el|de");

/// Whether a word of a class or an address is known to name a value.
pub fn is_field_word(word: &str) -> bool {
    let is_listed = |word: &str| FIELD_WORDS.has(word) || NOUNS.has(word);
    is_listed(word) || word.strip_suffix('s').is_some_and(is_listed) || (word.len() > 3 && Role::of(word).is_some())
}

/// The element of a value and those around it that hold no other row.
pub fn own_markup<'p>(draft: &Draft<'p>, node: Node<'p>) -> impl Iterator<Item = Node<'p>> + use<'p> {
    let other = draft.sample().map(|(_, other)| other).find(|&other| other != node);
    let inner = node
        .subtree()
        .take(4)
        .skip(1)
        .find(|inner| inner.is_element() && draft.is_whole && node.attribute("class").is_none());
    let around = lineage(node).take(if draft.is_whole { 1 } else { 5 });
    inner.into_iter().chain(around.take_while(move |outer| other.is_none_or(|other| !outer.contains(other))))
}

/// Whether its markup says that it holds a row's tags, whose look says nothing.
pub fn holds_tags(draft: &Draft) -> bool {
    static TAGS_NAMES: Vocabulary = Vocabulary::new("tags|labels|chips");
    let is_tag = |node| own_markup(draft, node).take(4).any(|outer| TAGS_NAMES.names(outer));
    draft.is_text()
        && !draft.is_headed()
        && draft.form() == Form::Words
        && draft.sample().next().is_some_and(|(_, node)| is_tag(node))
}

/// What microdata or a `rel` calls a value.
pub fn declared<'p>(draft: &Draft<'p>, node: Node<'p>) -> Option<String> {
    let names = own_markup(draft, node).take(3).filter_map(|outer| {
        let rel =
            outer.attribute("rel").filter(|rel| rel.contains("author") || rel.contains("category") || *rel == "tag");
        // Without a figure, an `<address>` is more often its author's name.
        let tag = Some(outer.tag()).filter(|&tag| tag == "address" && outer.text().contains(char::is_numeric));
        outer.attribute("itemprop").or(outer.attribute("data-label")).or(outer.attribute("data-field")).or(rel).or(tag)
    });
    let names: Vec<_> = names.filter_map(|name| name.split(' ').find(|word| *word != "url")).collect();
    // The `name` inside an `author` is the author.
    let name = names.iter().find(|name| **name != "name").or(names.first())?;
    Some(if name.is_ascii() { identifier_words(name).collect::<Vec<_>>().join(" ") } else { plain(name) })
}

/// The words with which nearly all values begin or end: "Joined 2007", "410 posts".
pub fn affix(draft: &Draft, is_at_start: bool) -> Option<String> {
    let words = |text: &str| -> Vec<String> {
        let edge = if is_at_start { text.split(char::is_numeric).next() } else { text.rsplit(char::is_numeric).next() };
        let words = plain(edge.unwrap_or_default());
        let mut words: Vec<_> = words.split_whitespace().map(str::to_owned).collect();
        if !is_at_start {
            words.reverse();
        }
        words
    };
    let all: Vec<_> =
        draft.sample().take(12).filter(|(text, _)| text.len() <= 80).map(|(text, _)| words(text)).collect();
    let is_lone_figure = || draft.share(&|text, _| text.contains(char::is_numeric) && !is_date(text)) > 0.9;
    let longest = all.iter().max_by_key(|words| all.iter().filter(|other| other.first() == words.first()).count())?;
    let is_same = |one: &[String], two: &[String]| {
        one.iter().zip(two).all(|(one, two)| one.trim_end_matches('s') == two.trim_end_matches('s'))
    };
    let is_shared = |&count: &usize| {
        let sharing = all.iter().filter(|other| other.len() >= count && is_same(&other[..count], &longest[..count]));
        5 * sharing.count() >= 4 * draft.sample().take(12).count()
    };
    let count =
        (1..=longest.len().min(3)).rev().find(is_shared).filter(|_| draft.distinct() > 2 || is_lone_figure())?;
    let mut shared = longest[..count].to_vec();
    if !is_at_start {
        shared.reverse();
    }
    shared.retain(|word| !LINKING_WORDS.has(word));
    Some(shared.join(" ")).filter(|words| words.len() > 1 && !is_date(&format!("12 {words} 2020")))
}

/// The last telling words of each class, nearest first: `userTitle` gives "user title".
pub fn class_names(draft: &Draft) -> Vec<String> {
    let Some((_, node)) = draft.sample().nth(draft.sample().count() / 2) else { return Vec::new() };
    let is_telling = |word: &String| is_field_word(word) && !STYLE_WORDS.has(word);
    let name = |class: &str| {
        let own = class.rsplit("__").find(|part| !part.contains(char::is_numeric))?;
        let words: Vec<_> = identifier_words(own).collect();
        let is_utility = matches!(
            words.first()?.as_str(),
            "text" | "font" | "bg" | "sc" | "css" | "col" | "u" | "d" | "fa" | "is" | "has"
        );
        // The last word says what it is: `user-extras` is no user.
        let last_first = words.into_iter().rev().filter(|word| !EMPTY_WORDS.has(word));
        let mut telling: Vec<_> = last_first.take_while(is_telling).take(2).collect();
        telling.reverse();
        (!is_utility && !telling.is_empty()).then(|| telling.join(" "))
    };
    let classes = own_markup(draft, node).take(3).flat_map(|outer| {
        // An element with many classes is styled by them.
        let classes = outer.classes().take(if outer.classes().count() > 5 { 0 } else { 3 });
        outer.attribute("data-testid").into_iter().chain(classes)
    });
    classes.filter(|class| !class.contains([':', '['])).filter_map(name).collect()
}

/// The first folder or script that all the addresses share: "topic" in `/topic/boats`.
pub fn folder<'a>(addresses: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let parts = |address: &'a str| address.split(['?', '#']).next().unwrap_or_default().split('/').skip(3);
    let is_word = |part: &str| (3..=16).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_shared = |part: &&str| addresses.clone().all(|address| parts(address).any(|own| own == *part));
    let first = addresses.clone().next().filter(|_| addresses.clone().nth(1).is_some())?;
    let shared = parts(first).filter(is_shared).map(|part| part.split('.').next().unwrap_or(part));
    shared.filter(|part| is_word(part) && *part != "index").last().map(str::to_owned)
}

/// A fixed heading or phrase just before a column, which says what it holds.
pub fn lead_in(before: &Draft, draft: &Draft) -> Option<String> {
    let (text, node) = before.sample().next().filter(|(text, _)| may_be_label(text))?;
    let leads_on = text.ends_with([':', '：'])
        || text.rsplit(' ').next().is_some_and(|last| matches!(last, "by" | "on" | "at" | "in"));
    let is_fixed = before.is_text() && !before.is_whole && before.filled() > 2 && before.distinct() == 1;
    let is_caption = leads_on || is_heading(node) || node.has(Flags::BOLD);
    (is_fixed && is_caption && before.filled() >= draft.filled() && draft.distinct() > 1)
        .then(|| text.trim_end_matches([':', '：', ' ']).to_owned())
}

/// What the shape of its values says.
pub fn by_shape(draft: &Draft) -> Option<String> {
    let mostly = |passes: &dyn Fn(&str) -> bool| draft.share(&|text, _| passes(text)) >= 0.8;
    let is_made_of = |text: &str, marks: &str| {
        text.contains(char::is_numeric) && text.chars().all(|own| own.is_numeric() || marks.contains(own))
    };
    let figure = |text: &str| text.trim_matches(['#', '.', ')', ' ']).parse::<u32>().ok();
    let figures: Vec<_> = draft.sample().filter_map(|(text, _)| figure(text)).collect();
    let is_code = |text: &str| {
        (4..=20).contains(&text.len())
            && !text.contains([' ', '.', ','])
            && text.contains(char::is_numeric)
            && text.starts_with(char::is_uppercase)
    };
    let is_file_size = |text: &str| {
        text.split_once(' ')
            .is_some_and(|(amount, unit)| is_made_of(amount, ".,") && is_one_of(unit, "b|bytes|kb|mb|gb"))
    };
    let name = match () {
        () if mostly(&|text| text.starts_with('#') && figure(text).is_some()) => "number",
        () if figures.len() > 3 && figures.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) => "position",
        () if mostly(&|text| text.len() <= 8 && text.contains(':') && is_made_of(text, ":")) => "time",
        () if mostly(&is_file_size) => "size",
        () if draft.form() == Form::Email => "email",
        () if mostly(&is_code) => "code",
        () => return guess::agreed(draft.sample()),
    };
    Some(name.to_owned())
}
