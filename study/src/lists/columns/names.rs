//! The name that a value's own markup suggests. `fields` takes these names, so they must stay as they are.

use super::align::Marks;
use super::labels::may_be_label;
use super::pieces::{Medium, Piece};
use crate::Node;
use crate::dom::facts::{is_heading, lineage};
use crate::page::Flags;
use crate::roles::Role;
use crate::text::words::{Vocabulary, identifier_words, name_words, plain};
use crate::values;
use crate::values::Form;

pub static FIELD_WORDS: Vocabulary = Vocabulary::new(
    "title|subtitle|name|price|date|time|author|user|username|owner|seller|vendor|brand|manufacturer|company|category|tags|tag|\
     description|summary|excerpt|snippet|rating|reviews|score|votes|likes|comments|replies|views|location|address|city|town|country|\
     phone|email|status|stock|availability|sku|code|type|duration|year|language|salary|discount|badge|venue|subject|sender|\
     message|preview|method|path|version|role|department|quantity|amount|total|rank|genre|artist|album|publisher|source|\
     beds|baths|area|mileage|shipping|condition|headline|question|answer|handle|avatar|logo|colour|count",
);
/// Words for looks and layout, which say nothing of what a value is.
pub static EMPTY_WORDS: Vocabulary = Vocabulary::new(
    "text|caption|font|green|red|blue|bold|semibold|medium|normal|light|small|large|muted|primary|secondary|gray|grey|left|right|center|top|bottom|flex|\
     grid|col|row|cell|item|card|list|inner|outer|wrap|wrapper|container|content|body|box|block|inline|link|value|info|meta|main|\
     root|base|truncate|hidden|auto|full|span|div|css|label|header|footer|data|field|entry|typography|nowrap|end|start|only",
);

fn line<'p>(piece: &Piece<'p>) -> impl Iterator<Item = Node<'p>> + Clone {
    let root = piece.root;
    lineage(piece.node).take_while(move |&node| node != root).take(4)
}

fn declared(piece: &Piece) -> Option<String> {
    let names = ["itemprop", "data-label", "data-field"];
    let name = line(piece).take(2).find_map(|node| names.iter().find_map(|name| node.attribute(name)))?;
    let words = if name.is_ascii() { identifier_words(name).collect::<Vec<_>>().join(" ") } else { plain(name) };
    Some(words).filter(|words| !words.is_empty() && words.len() <= 40 && words != "url")
}

/// The last word for a field in the nearest class that has one.
fn field_word(piece: &Piece) -> Option<String> {
    // A cell, or a sibling that is part of a row, may itself be called what it holds.
    let own = Some(piece.root).filter(|&root| root == piece.node && !piece.is_bare);
    line(piece).take(3).chain(own).find_map(|node| name_words(node).filter(|word| FIELD_WORDS.has(word)).last())
}

fn is_called_price(piece: &Piece) -> bool {
    line(piece).flat_map(name_words).any(|word| word == "price")
}

/// An element's only class, if that reads as a word and not as a style or a hash.
fn own_word(piece: &Piece) -> Option<String> {
    let [class] = line(piece).next()?.classes().collect::<Vec<_>>()[..] else { return None };
    let word =
        identifier_words(class).last().filter(|_| !class.contains(|character: char| character.is_ascii_digit()))?;
    let is_word = word.len() >= 3
        && word.contains(['a', 'e', 'i', 'o', 'u'])
        && class.bytes().filter(u8::is_ascii_uppercase).count() <= 2;
    (is_word && !EMPTY_WORDS.has(&word) && !class.starts_with("text-")).then_some(word)
}

/// "replies" in "12 replies".
fn unit(text: &str) -> Option<String> {
    let (number, unit) = text.split_once(' ')?;
    (Form::of(number) == Form::Number
        && may_be_label(unit)
        && !unit.contains(' ')
        && !unit.starts_with(char::is_uppercase))
    .then(|| plain(unit))
}

pub fn name(piece: &Piece, marks: &Marks) -> String {
    let word = field_word(piece);
    match piece.role {
        Medium::Link => {
            return word.filter(|word| word != "title").map_or("link".into(), |word| format!("{word} link"));
        }
        Medium::Image => return word.filter(|word| word == "avatar" || word == "logo").unwrap_or("image".into()),
        Medium::Text => {}
    }
    if marks.is_former || (marks.form == Form::Money && line(piece).any(|node| node.has(Flags::STRUCK))) {
        return "old price".into();
    }
    let label = piece.label.as_deref().map(|label| label.trim_matches(|character: char| !character.is_alphanumeric()));
    let by_form = match marks.form {
        Form::Money => Some("price"),
        Form::Date => Some("date"),
        Form::Email => Some("email"),
        _ if line(piece).any(|node| node.tag() == "time") || values::looks_like_date(&piece.text) => Some("date"),
        _ => None,
    };
    // "by" and "on" make poor names, but tell what follows.
    let label = label.and_then(|label| match plain(label).as_str() {
        "posted by" | "written by" => Some("author".to_owned()),
        words if words.len() <= 3 && Role::of(words) == Some(Role::Author) && by_form.is_none() => {
            Some("author".to_owned())
        }
        words if (words.len() <= 2 && words != "id") || (words == "from" && by_form.is_some()) => None,
        _ => Some(label.to_owned()),
    });
    let is_title = lineage(piece.node)
        .take(4)
        .take_while(|&node| piece.root.contains(node))
        .any(|node| is_heading(node) || node.tag() == "dt");
    let word = word.filter(|word| by_form.is_none() || !matches!(word.as_str(), "title" | "name" | "badge" | "status"));
    let word = word.filter(|word| marks.form != Form::Money || word != "amount" || !is_called_price(piece));
    let fallback = match marks.form {
        Form::Number if piece.text.contains('★') => "rating",
        Form::Number => "number",
        _ if piece.text.len() > 80 => "description",
        _ => "text",
    };
    let named = label
        .or_else(|| declared(piece))
        .or(word)
        .or_else(|| by_form.or(is_title.then_some("title")).map(str::to_owned));
    named.or_else(|| unit(&piece.text)).or_else(|| own_word(piece)).unwrap_or_else(|| fallback.to_owned())
}

/// All the words that the markup has for a piece.
pub fn hints(piece: &Piece) -> String {
    let mut words: Vec<_> = line(piece)
        .take(2)
        .flat_map(name_words)
        .filter(|word| word.len() > 2 && !EMPTY_WORDS.has(word))
        .take(6)
        .collect();
    words.extend(declared(piece).into_iter().chain(unit(&piece.text)));
    words.dedup();
    words.join(" ")
}

/// A name that is not yet taken, whatever the case.
pub fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(&name.to_lowercase())).unwrap_or_default()
}
