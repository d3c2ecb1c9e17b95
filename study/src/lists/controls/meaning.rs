//! What a control says that it does, by its words, its arrow or its class.

use super::addresses::{continues, is_same_document, offset_in, page_in};
use super::phrases::by_words;
use crate::Node;
use crate::dom::facts::Facts;
use crate::text::words::{Vocabulary, identifier_words, is_among, name_words, plain};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Meaning {
    Next,
    Previous,
    First,
    Last,
    More,
    /// Older entries: the next page of a blog, or what lies above in a chat.
    Older,
    /// A double arrow or an ellipsis: the next page, the next block of pages, or the last page.
    Onward,
    Page(u32),
    /// A page named by its rows, as "11–20".
    Span(u32, u32),
    /// Known only by its address, which starts this many rows further on.
    Skips(u32),
    /// An icon with no name at all.
    Blank,
}

/// How the meaning is known.
#[derive(Clone, Copy, PartialEq, PartialOrd, Debug)]
pub enum Basis {
    Sign,
    Name,
    Words,
}

static PAGE_WORDS: Vocabulary = Vocabulary::new(
    "|page|seite|página|pagina|current|go|to|第|页|頁|ページ|ページ目|페이지|현재|현재페이지|страница|стр|صفحة|الصفحة|sayfa|strona|trang",
);

fn by_sign(text: &str) -> Option<Meaning> {
    let sign: String =
        text.chars().filter(|&character| !character.is_whitespace() && !"[]()\u{fe0f}".contains(character)).collect();
    match sign.as_str() {
        ">" | "›" | "→" | "❯" | "⟩" | "〉" | "＞" | "▶" | "►" | "▸" | "➔" | "➜" | "➡" | "⇒" | "->" | "⟶" | "➝"
        | "▷" | "-->" | "=>" => Some(Meaning::Next),
        "<" | "‹" | "←" | "❮" | "⟨" | "〈" | "＜" | "◀" | "◄" | "◂" | "⇐" | "<-" | "⟵" | "◁" | "<--" | "<=" => {
            Some(Meaning::Previous)
        }
        "»" | ">>" | ">>>" | "＞＞" | "》" | "››" | "≫" | "…" | "..." | "•••" => {
            Some(Meaning::Onward)
        }
        ">|" | "»|" | ">>|" | "⇥" | "⏭" => Some(Meaning::Last),
        "|<" | "|«" | "|<<" | "⇤" | "⏮" => Some(Meaning::First),
        // The names of glyphs in an icon font.
        glyph if glyph.ends_with("_right") || glyph.ends_with("_forward") => Some(Meaning::Next),
        glyph if glyph.ends_with("_left") || glyph == "navigate_before" => Some(Meaning::Previous),
        "«" | "<<" | "<<<" | "＜＜" | "《" | "≪" | "‹‹" => Some(Meaning::Previous),
        _ => None,
    }
}

/// "7", "[7]", "Page 7", or "第7页".
fn page_number(text: &str) -> Option<u32> {
    let words = plain(&text.replace(',', ""));
    let digits = words.trim_matches(|character: char| !character.is_numeric());
    let rest = words.replacen(digits, " ", 1);
    let is_bare = rest.split(' ').all(|word| PAGE_WORDS.has(word));
    let digit = |character: char| {
        [0x30, 0x660, 0x6f0, 0xff10]
            .iter()
            .find_map(|zero| (character as u32).checked_sub(*zero).filter(|&digit| digit < 10))
    };
    let number =
        digits.chars().try_fold(0u32, |number, character| number.checked_mul(10)?.checked_add(digit(character)?))?;
    (is_bare && number > 0 && !text.contains(['$', '€', '£', '%', '+', '★', '/'])).then_some(number)
}

/// The current page as mere text, which may run on into a spent "Next".
pub fn by_bare_figures(text: &str) -> Option<Meaning> {
    by_figures(text).or_else(|| {
        let (number, rest) = text.trim_start().split_once(char::is_whitespace).filter(|_| text.len() < 40)?;
        let page = page_number(number)?;
        (by_words(rest) == Some(Meaning::Next)).then_some(Meaning::Page(page))
    })
}

pub fn by_figures(text: &str) -> Option<Meaning> {
    let span = || {
        let (from, to) = text.trim().trim_matches(['[', ']', '|']).split_once(['-', '–', '~', '～', '〜'])?;
        Some(Meaning::Span(from.trim().parse().ok()?, to.trim().parse().ok()?))
    };
    text.find(char::is_numeric)?;
    page_number(text).map(Meaning::Page).or_else(span)
}

fn by_name(node: Node) -> Option<(Meaning, Basis)> {
    let wrapper = node.parent().filter(|parent| parent.child_elements().nth(1).is_none());
    let nodes = node.subtree().take(8).chain(wrapper).filter(|node| node.is_element());
    let mut words = Vec::new();
    for node in nodes {
        words.extend(name_words(node));
        let source = ["src", "data-icon", "name", "icon"]
            .into_iter()
            .chain((node.tag() == "use").then_some("href"))
            .find_map(|name| node.attribute(name));
        words.extend(source.and_then(|source| source.rsplit(['/', '#']).next()).into_iter().flat_map(identifier_words));
    }
    let script = node.attribute("onclick").or(node.attribute("href").filter(|href| href.starts_with("javascript:")));
    let called: Vec<_> = script.into_iter().flat_map(identifier_words).take(12).collect();
    let calls = |wanted: &str| called.iter().any(|word| word == wanted);
    if calls("page") && calls("next") != (calls("prev") || calls("previous")) {
        return Some((if calls("next") { Meaning::Next } else { Meaning::Previous }, Basis::Words));
    }
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_arrow = has(&["arrow", "chevron", "angle", "caret", "chevrons", "angles"]);
    let is_double = has(&["double", "chevrons", "angles", "jump"]);
    Some(match () {
        () if has(&["prev", "previous"]) && !has(&["next"]) => (Meaning::Previous, Basis::Name),
        () if has(&["next", "nextpage", "pagenext", "forward"]) && !has(&["prev", "previous"]) => {
            (if is_double { Meaning::Onward } else { Meaning::Next }, Basis::Name)
        }
        () if has(&["older"]) && !has(&["newer"]) => (Meaning::Older, Basis::Name),
        () if has(&["last"]) => (Meaning::Last, Basis::Name),
        () if has(&["first"]) => (Meaning::First, Basis::Name),
        () if has(&["loadmore"]) || (has(&["load"]) && has(&["more"])) => (Meaning::More, Basis::Name),
        () if is_arrow && has(&["right"]) => (if is_double { Meaning::Onward } else { Meaning::Next }, Basis::Sign),
        () if is_arrow && has(&["left"]) => (Meaning::Previous, Basis::Sign),
        () => return None,
    })
}

/// A link to the following page is "next", in whatever language or picture it says so.
fn by_address(facts: &Facts, node: Node) -> Option<(Meaning, Basis)> {
    let (here, address) = (&node.frame().url, node.attribute("href")?);
    let meaning = match page_in(address) {
        Some(page) => (page == page_in(here).unwrap_or(1).checked_add(1)?).then_some(Meaning::Next)?,
        None => Meaning::Skips(offset_in(address)?.checked_sub(offset_in(here).unwrap_or(0))?),
    };
    // An offset is weaker evidence than a page, so its link must also be short.
    let is_plain = meaning == Meaning::Next || facts.mass(node).text <= 24;
    (is_plain && is_same_document(here, address)).then_some((meaning, Basis::Name))
}

pub fn of(facts: &Facts, node: Node) -> Option<(Meaning, Basis)> {
    let text = if node.tag() == "input" { node.attribute("value").unwrap_or_default().to_owned() } else { node.text() };
    let names = || {
        node.subtree().take(8).flat_map(|inner| {
            let unseen = inner
                .content()
                .filter(|_| !inner.is_visible() || inner.parent().is_some_and(|parent| parent.tag() == "title"));
            ["aria-label", "title", "alt"].into_iter().filter_map(move |name| inner.attribute(name)).chain(unseen)
        })
    };
    let related = |word: &str| node.attribute("rel").is_some_and(|rel| is_among(rel, word));
    if let Some(meaning) = by_figures(&text) {
        return Some((meaning, Basis::Words));
    }
    let is_wordless = !text.contains(char::is_alphanumeric);
    let is_short = facts.mass(node).text <= 16;
    let worded = by_words(&text)
        .or_else(|| names().filter(|name| name.len() < 60 && (is_wordless || is_short)).find_map(by_words));
    // As "Next" over the title of another post does.
    let names_subject = || {
        facts.mass(node).pieces > 1 && node.attribute("href").is_some_and(|href| !continues(&node.frame().url, href))
    };
    if related("next") && worded != Some(Meaning::More) && (worded.is_some() || (is_short && !names_subject())) {
        return Some((Meaning::Next, Basis::Words));
    }
    let named = || {
        by_name(node).filter(|&(meaning, basis)| {
            is_wordless
                || (basis != Basis::Sign
                    && (matches!(meaning, Meaning::More | Meaning::Older)
                        || (meaning == Meaning::Next && !text.contains(' '))))
        })
    };
    let blank = || {
        (node.tag() == "button" && text.is_empty() && names().next().is_none()).then_some((Meaning::Blank, Basis::Sign))
    };
    let signed = by_sign(&text).map(|meaning| (meaning, Basis::Sign));
    worded
        .map(|meaning| (meaning, Basis::Words))
        .or_else(|| named().filter(|&(_, basis)| basis != Basis::Sign))
        .or(signed)
        .or_else(named)
        .or_else(blank)
        .or_else(|| by_address(facts, node))
}
