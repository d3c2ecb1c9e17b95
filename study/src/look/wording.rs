//! Text as it is shown to an agent, and as it is compared with what an agent asks for.

use crate::mask;
use crate::page::{Flags, Node, collapse};
use crate::sorting::Sorting;
pub use crate::text::words::{has_words, is_one_of, mentions};
use crate::text::words::{is_among, without_accent};

/// How well a label fits what was asked for, worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The words stand somewhere in the label.
    Within,
    Start,
    Slip,
    /// The same but for a remark in brackets, a count or "required".
    Trimmed,
    Exact,
}

const NEGATIONS: &str = "not|dont|never|without|cancel|undo|stop";
const FILLER: &str = "a an and are as at be by can do does find for from get how i in is it its many me much my of on or \
    page please s show that the there this to was what when where which who with";

/// Masked, on one line, and without the private characters of icon fonts, which could pass for a ref.
pub fn clean(text: &str) -> String {
    let plain: String = text.chars().filter(|&character| !is_unprintable(character)).collect();
    mask::text(&collapse(&plain)).into_owned()
}

pub fn is_unprintable(character: char) -> bool {
    ('\u{e000}'..='\u{f8ff}').contains(&character) || (character.is_control() && !character.is_whitespace())
}

pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

/// The first `most` lines of an element's visible text, without what lies in `except`.
pub fn first_lines(element: Node, except: Option<Node>, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut line, mut block) = (String::new(), None);
    let shown = |node: &Node| node.is_visible() && !except.is_some_and(|except| except.contains(*node));
    for node in element.subtree().take(400).filter(shown) {
        let Some(content) = node.content() else { continue };
        let own_block = node.ancestors().find(|ancestor| ancestor.has(Flags::BLOCK));
        if std::mem::replace(&mut block, own_block) != own_block {
            lines.extend(Some(clean(&std::mem::take(&mut line))).filter(|line| !line.is_empty()));
        }
        if lines.len() == most {
            return lines;
        }
        line.push_str(content);
    }
    lines.extend(Some(clean(&line)).filter(|line| !line.is_empty()));
    lines
}

/// Lower-case words without accents or punctuation. Text that is all symbols keeps them.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for character in text.chars().flat_map(char::to_lowercase) {
        match character {
            '\'' | '’' | '\u{300}'..='\u{36f}' => {}
            'ß' => folded.push_str("ss"),
            '&' => folded.push_str(" and "),
            // These tell "C" from "C++" and "C#".
            '+' | '#' if folded.ends_with(|last: char| last.is_alphabetic() || last == '+') => folded.push(character),
            _ if character.is_alphanumeric() => folded.push(without_accent(character)),
            _ => folded.push(' '),
        }
    }
    let folded = collapse(&folded);
    if folded.is_empty() { collapse(text) } else { folded }
}

/// How `label` fits `wanted`, which is folded.
pub fn fit(wanted: &str, label: &str) -> Option<Fit> {
    let folded = fold(label);
    let unspaced = |text: &str| text.replace(' ', "");
    if folded.is_empty() {
        None
    } else if folded == wanted || (digits(&folded).is_empty() && unspaced(&folded) == unspaced(wanted)) {
        Some(Fit::Exact)
    } else if trimmed(label) == wanted {
        Some(Fit::Trimmed)
    } else if is_slip(wanted, &folded) {
        Some(Fit::Slip)
    } else if has_words(&folded, wanted)
        && (mentions(wanted, NEGATIONS) || !mentions(folded.split(wanted).next().unwrap_or_default(), NEGATIONS))
    {
        Some(if folded.starts_with(wanted) { Fit::Start } else { Fit::Within })
    } else {
        None
    }
}

fn trimmed(label: &str) -> String {
    let folded = fold(label.split(['(', '[']).next().unwrap_or_default());
    let rest = [" required", " optional"].iter().find_map(|remark| folded.strip_suffix(remark));
    rest.unwrap_or(&folded).to_owned()
}

fn digits(text: &str) -> String {
    text.chars().filter(|character| character.is_numeric()).collect()
}

/// A slip of the fingers, and not another word: "Save" is not "Sale", nor "Subscribe" "Unsubscribe".
fn is_slip(wanted: &str, label: &str) -> bool {
    if wanted.len().abs_diff(label.len()) > 2 || digits(wanted) != digits(label) {
        return false;
    }
    let (asked, shown): (Vec<_>, Vec<_>) = (wanted.split(' ').collect(), label.split(' ').collect());
    asked.len() == shown.len() && asked.iter().zip(shown).all(|(asked, shown)| is_same_word(asked, shown))
}

fn is_same_word(asked: &str, shown: &str) -> bool {
    let sorted = |word: &str| {
        let mut letters: Vec<_> = word.chars().collect();
        letters.order_by(Ord::cmp);
        letters
    };
    let allowed = match asked.chars().count().max(shown.chars().count()) {
        0..4 => 0,
        4 => usize::from(sorted(asked) == sorted(shown) || asked.len() < shown.len()),
        5..9 => 1,
        _ => 2,
    };
    asked.chars().next() == shown.chars().next() && strsim::osa_distance(asked, shown) <= allowed
}

/// From 0 to 1, for naming the nearest candidates.
pub fn closeness(wanted: &str, label: &str) -> f64 {
    let label = fold(&clip(label, 60));
    let shared = wanted.split(' ').filter(|word| has_words(&label, word)).count() as f64;
    strsim::sorensen_dice(wanted, &label).max(0.8 * shared / wanted.split(' ').count() as f64)
}

/// The words of a question or a task that carry its meaning.
pub struct Keywords(Vec<String>);

impl Keywords {
    pub fn of(text: &str) -> Self {
        let folded = fold(text);
        let telling = folded.split(' ').filter(|word| !word.is_empty() && !is_among(FILLER, word));
        Self(telling.map(|word| stem(word).to_owned()).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How many of them the text holds.
    pub fn found_in(&self, text: &str) -> usize {
        if self.0.is_empty() {
            return 0;
        }
        let folded = fold(text);
        let holds =
            |keyword: &&String| folded.split(' ').any(|word| stem(word) == *keyword) || has_words(&folded, keyword);
        self.0.iter().filter(holds).count()
    }
}

fn stem(word: &str) -> &str {
    let stems = ["ing", "ed", "es", "s", "e"].iter().filter_map(|ending| word.strip_suffix(ending));
    stems.into_iter().find(|stem| stem.len() >= 3).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_forgive_case_accents_and_slips() {
        for (wanted, label, expected) in [
            ("e-mail", "Email:", Fit::Exact),
            ("sao paulo", "São Paulo", Fit::Exact),
            ("Name", "Name (required)", Fit::Trimmed),
            ("Frist name", "First name", Fit::Slip),
            ("adress", "Address", Fit::Slip),
            ("Save", "Save supplier", Fit::Start),
            ("東京", "東京都", Fit::Start),
            ("×", "×", Fit::Exact),
        ] {
            assert_eq!(fit(&fold(wanted), label), Some(expected), "{wanted}");
        }
    }

    #[test]
    fn another_word_is_no_slip() {
        for (wanted, label) in [
            ("Save", "Sale"),
            ("Save", "Don't save"),
            ("Subscribe", "Unsubscribe"),
            ("Order 1001", "Order 1002"),
            ("Plan A", "Plan B"),
            ("1.5", "15"),
            ("C", "C++"),
        ] {
            assert_eq!(fit(&fold(wanted), label), None, "{wanted}");
        }
    }
}
