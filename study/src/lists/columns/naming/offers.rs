//! The names that would suit a column with no role, best first.

use super::wording::{affix, by_shape, class_names, declared, folder, is_field_word};
use crate::Node;
use crate::dom::facts::lineage;
use crate::lists::columns::draft::Draft;
use crate::lists::columns::extras::is_date;
use crate::lists::columns::guess::is_relative_date;
use crate::lists::columns::labels::may_be_label;
use crate::mask;
use crate::roles::Role;
use crate::text::words::{Vocabulary, name_words, plain};
use crate::values::Form;

/// Names that say nothing, or that tell of the markup and not of the value.
static VAGUE: Vocabulary = Vocabulary::new(
    "text|number|count|avatar|logo|icon|invisible|concealed|paragraph|heading|subheading|type|link|image|cat|des|desc|ellipsis",
);
static PICTURE_KINDS: Vocabulary = Vocabulary::new("avatar|logo|flag|badge|icon|medal|swatch|rating|stars");
/// Links that do something to a row, and lead to nothing about it.
static ERRANDS: Vocabulary =
    Vocabulary::new("quote|reply|react|bookmark|share|sharer|tweet|vote|upvote|login|signin|wishlist|compare|cart");

pub fn holds_dates(draft: &Draft) -> bool {
    draft.share(&|text, _| is_date(text) || is_relative_date(text)) > 0.5
}

/// Whether a column's values could be what a name says. A wrong name is worse than a plain one.
pub fn suits(name: &str, draft: &Draft) -> bool {
    use Role::*;
    let has_figures = || draft.share(&|text, _| text.contains(char::is_numeric)) > 0.5;
    let is_words = || {
        draft.form() == Form::Words
            && !holds_dates(draft)
            && draft.share(&|text, _| text.contains(char::is_alphabetic)) > 0.5
    };
    match Role::ending(name) {
        _ if name.is_empty() => false,
        Some(Price | OldPrice) => {
            has_figures() && draft.mean_length() <= 40 && draft.share(&|text, _| text.contains('%')) < 0.5
        }
        Some(Date | Updated) => (has_figures() || holds_dates(draft)) && draft.mean_length() <= 48,
        Some(Comments | Views | Votes | Reviews) => has_figures() && !holds_dates(draft),
        Some(Rating) => !holds_dates(draft),
        Some(Author | Brand | Company | Category | Status) => is_words() && draft.mean_length() <= 48,
        Some(Title) => is_words() && draft.mean_length() <= 150,
        Some(Description | Body | Location | Tags) => is_words(),
        Some(Image | Link) => false,
        _ => true,
    }
}

fn href<'p>(node: Node<'p>) -> Option<&'p str> {
    lineage(node).take(2).find_map(|outer| outer.attribute("href"))
}

/// Those that the page gives or that say what the values are.
pub fn telling(draft: &Draft, is_on_own_link: bool) -> Vec<String> {
    // A name that is taken from a secret's values would give away a part of them.
    let label = mask::Label::of(&[&draft.suggested, &draft.header]);
    if draft.sample().any(|(text, _)| label.hides(text)) {
        return vec![draft.suggested.clone()];
    }
    let is_class = |node: Node| node.subtree().take(6).flat_map(name_words).any(|word| word == draft.suggested);
    let is_class = draft.sample().any(|(_, node)| is_class(node));
    let own = Some(draft.suggested.clone()).filter(|name| !VAGUE.has(name) && (!is_class || is_field_word(name)));
    let microdata = draft.sample().next().and_then(|(_, node)| declared(draft, node));
    let has_figures = draft.share(&|text, _| text.contains(char::is_numeric)) > 0.8;
    let [first, last] = [true, false].map(|is_at_start| affix(draft, is_at_start).filter(|words| words.len() > 2));
    let is_dated = holds_dates(draft);
    let is_terse = draft.share(&|text, _| text.split(' ').take(3).any(|word| word.contains(char::is_numeric))) > 0.8;
    let is_colon_label =
        draft.share(&|text, _| text.split_once([':', '：']).is_some_and(|(label, _)| may_be_label(label))) > 0.8;
    // Words name a figure only where they stand by it, and one value cannot show which of its words are fixed.
    let is_counted = draft.share(&|text, _| plain(text).starts_with(char::is_numeric)) > 0.8;
    let is_led_in = has_figures && is_terse && draft.filled() > 2;
    let in_values = [last.filter(|_| is_counted && !is_dated), first.filter(|_| is_led_in || is_colon_label)];
    let is_linked = draft.share(&|_, node| href(node).is_some()) > 0.8 && !is_on_own_link && !has_figures;
    let links: Vec<_> = draft.sample().filter_map(|(_, node)| href(node)).collect();
    let by_link = is_linked.then(|| folder(links.iter().copied())).flatten().filter(|folder| is_field_word(folder));
    // A folder that the page itself lies in says nothing of one column.
    let by_link = by_link.filter(|folder| draft.share(&|_, node| node.frame().url.contains(folder.as_str())) == 0.0);
    let kind = if is_dated { Some("date") } else { (draft.form() == Form::Money).then_some("price") };
    let classes = class_names(draft).into_iter().map(|name| match kind {
        Some(kind) if Role::ending(&name).is_none() => format!("{name} {kind}"),
        _ => name,
    });
    let is_discount = draft.share(&|text, _| text.contains('%') && text.len() < 16) > 0.8;
    let specific = by_shape(draft).filter(|name| is_discount || matches!(name.as_str(), "number" | "position"));
    // The values' own word says more than a role's bare name ("joined", not "date") or a class that is no role.
    let is_weak = |name: &String| {
        matches!(name.as_str(), "date" | "price" | "description") || (is_class && Role::of(name).is_none())
    };
    let (general, own): (Vec<_>, Vec<_>) = own.into_iter().partition(is_weak);
    let names = specific.into_iter().chain(own).chain(in_values.into_iter().flatten()).chain(microdata).chain(general);
    let names = names.chain(by_shape(draft)).chain(classes).chain(by_link);
    names.filter(|name| (name == "number" || !VAGUE.has(name)) && suits(name, draft)).collect()
}

/// Those that say only what sort of value it is.
pub fn general(draft: &Draft, is_after_title: bool) -> Vec<&'static str> {
    let (length, count) = (draft.mean_length(), draft.sample().count());
    match draft.form() {
        _ if holds_dates(draft) => vec!["date", "other date"],
        Form::Money => vec!["price", "other price"],
        Form::Number if draft.suggested == "count" => vec!["count", "number"],
        Form::Number => vec!["number"],
        _ if length > 45 => vec!["details", "note"],
        _ if length <= 24 && (2 * draft.distinct() <= count || 2 * draft.filled() < draft.rows()) => {
            vec!["label", "note"]
        }
        _ if is_after_title => vec!["subtitle", "details"],
        _ => vec!["details"],
    }
}

/// What all of a column's links say, in their text or their tooltip.
fn fixed_caption(links: &Draft) -> Option<String> {
    let caption = |node: Node| {
        let own = Some(node.text()).filter(|text| !text.is_empty());
        own.or_else(|| node.attribute("title").or(node.attribute("aria-label")).map(str::to_owned))
            .map(|text| plain(&text))
    };
    let first =
        caption(links.sample().next()?.1).filter(|first| may_be_label(first) && first.split(' ').count() <= 3)?;
    (links.filled() > 1 && links.share(&|_, node| caption(node).as_ref() == Some(&first)) > 0.8).then_some(first)
}

/// Whether its links quote, share or vote on the row.
pub fn are_errands(links: &Draft) -> bool {
    let in_all = |word: &&str| {
        ERRANDS.has(word) && links.share(&|address, _| plain(address).split(' ').any(|own| own == *word)) == 1.0
    };
    let first = links.sample().next().map(|(address, _)| plain(address)).unwrap_or_default();
    let is_file = links.share(&|address, _| address.contains("download") || address.contains(".pdf")) > 0.0;
    let is_terse = links.share(&|_, node| node.text().len() <= 12) > 0.8;
    let is_captioned = || fixed_caption(links).is_none_or(|caption| ERRANDS.occurs_in(&caption) || caption == "like");
    links.filled() > 2
        && links.header.is_empty()
        && !is_file
        && is_terse
        && first.split(' ').any(|word| in_all(&word))
        && is_captioned()
}

/// For links, given the names of the columns that they are on.
pub fn for_links(links: &Draft, captions: Vec<String>) -> Vec<String> {
    let scheme = [("mailto:", "email"), ("tel:", "phone")]
        .into_iter()
        .find(|(scheme, _)| links.share(&|address, _| address.starts_with(scheme)) > 0.8);
    let addresses = links.sample().map(|(address, _)| address);
    let under_header = (!links.header.is_empty()).then(|| links.header.clone());
    let names = under_header
        .into_iter()
        .chain(captions)
        .chain(scheme.map(|(_, name)| name.to_owned()))
        .chain(fixed_caption(links));
    names
        .chain(class_names(links).into_iter().take(2))
        .chain(folder(addresses))
        .map(|name| format!("{name} link"))
        .collect()
}

/// What a picture is of, unless it is of the row itself.
pub fn picture_kind(pictures: &Draft) -> Option<String> {
    let (address, node) = pictures.sample().next()?;
    let in_markup = lineage(node).take(3).flat_map(crate::text::words::name_words).find(|word| PICTURE_KINDS.has(word));
    let in_folder = || {
        let folders = plain(address.rsplit_once('/')?.0);
        folders
            .split(' ')
            .skip(3)
            .map(|word| word.trim_end_matches('s'))
            .find(|word| PICTURE_KINDS.has(word))
            .map(str::to_owned)
    };
    in_markup
        .or_else(in_folder)
        .map(|kind| if matches!(kind.as_str(), "avatar" | "logo") { kind } else { format!("{kind} image") })
}
