//! One fact, by description: from a label and its value, a table's cell, the markup, or a sentence.

use listwright_protocol::MASKED;

use super::items::{Item, Part};
use super::markdown::cells;
use super::roles::{is_within, structure};
use super::scene::Scene;
use super::wording::{Keywords, clean, clip, fold, mentions};
use crate::page::{Flags, Node};
use crate::{mask, values};

struct Fact<'p> {
    answer: String,
    node: Node<'p>,
    label: String,
    /// How far its source can be trusted.
    weight: f32,
}

/// The words that ask for a kind of value, what any such value may be called, and the test for one.
type Shape = (&'static str, &'static str, fn(&str) -> bool);
const SHAPES: [Shape; 4] = [
    ("price|cost|costs|how much|total|fee", "price", values::looks_like_money),
    ("email|e mail", "email address", |word| {
        word.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'))
    }),
    ("phone|telephone", "phone number", |word| {
        word.starts_with(['+', '(']) && word.chars().filter(char::is_ascii_digit).count() >= 7
    }),
    ("how many|number of|count", "", |word| word.starts_with(|first: char| first.is_ascii_digit())),
];
const SYNONYMS: [&str; 6] = [
    "price|cost|costs|how much",
    "stock|availability|available",
    "author|writer|wrote|written by|byline",
    "seller|sold by|sells|vendor",
    "phone|telephone|tel",
    "delivery|shipping",
];

fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

/// The answer and the text around it.
pub fn ask(scene: &Scene, question: &str) -> Option<(String, String)> {
    let folded = fold(question);
    let items = scene.items();
    let mut facts = labelled(scene, &items);
    facts.extend(scene.page.elements().filter(|element| element.is_visible()).flat_map(marked_up));
    facts.extend(in_tables(scene));
    facts.extend(in_sentences(&items, &folded));

    // Each wording of the question, with one word swapped for its like.
    let swaps = SYNONYMS.iter().flat_map(|family| {
        let used = family.split('|').find(|word| mentions(&folded, word));
        used.into_iter().flat_map(|used| family.split('|').map(|other| folded.replace(used, other)).collect::<Vec<_>>())
    });
    let wordings: Vec<_> = std::iter::once(folded.clone()).chain(swaps).map(|wording| Keywords::of(&wording)).collect();
    let subject = format!("{} product item article", scene.page.top_frame().title);
    let scored = facts.into_iter().filter(|fact| !fact.answer.is_empty()).filter_map(|fact| {
        let score = wordings.iter().filter_map(|asked| score(&fact, asked, &subject)).max_by(f32::total_cmp)?;
        Some((score, fact))
    });
    let (_, fact) =
        scored.min_by(|(one, first), (other, second)| other.total_cmp(one).then(first.node.cmp(&second.node)))?;
    if fact.weight > 0.6 && mask::is_secret_name(&fact.label) {
        return Some((MASKED.to_owned(), fact.label));
    }
    let around = surroundings(fact.node);
    Some((clip(&fact.answer, 500), clip(if around.contains(&fact.answer) { &around } else { &fact.label }, 400)))
}

/// The label must hold some of the question, and the text around it nearly all the rest.
fn score(fact: &Fact, asked: &Keywords, subject: &str) -> Option<f32> {
    let direct = asked.found_in(&fact.label);
    let echoes = || fact.weight == 1.0 && asked.found_in(&fact.answer) >= Keywords::of(&fact.answer).count().max(1);
    if direct == 0 || echoes() {
        return None;
    }
    let all = asked.count() as f32;
    let near =
        format!("{} {}", fact.label, if direct < asked.count() { surroundings(fact.node) } else { String::new() });
    let covered = asked.found_in(&format!("{near} {subject}")) as f32 / all;
    let precision = (direct as f32 / Keywords::of(&fact.label).count().max(1) as f32).min(1.0);
    let aside = is_within(fact.node, &["nav", "footer", "aside", "header"]) || fact.node.has(Flags::STRUCK);
    let score =
        covered + asked.found_in(&near) as f32 / all + 0.5 * direct as f32 / all + 0.5 * precision + fact.weight;
    (covered > 0.66).then_some(score - if aside { 0.6 } else { 0.0 })
}

/// The text of the row or card that holds the element, else of its small surroundings.
fn surroundings(element: Node) -> String {
    let mut best = element;
    for outer in element.ancestors().take_while(|outer| outer.end() - outer.index() < 60 && outer.tag() != "body") {
        let has_twin = best.parent().is_some_and(|parent| {
            parent.child_elements().any(|other| {
                other != best && other.tag() == best.tag() && other.attribute("class") == best.attribute("class")
            })
        });
        if matches!(structure(best), Some("row" | "item" | "article"))
            || (has_twin && best.child_elements().count() > 1)
        {
            break;
        }
        best = outer;
    }
    clean(&best.text())
}

fn labelled<'p>(scene: &Scene<'p>, items: &[Item<'_, 'p>]) -> Vec<Fact<'p>> {
    let mut facts = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let mut add = |label: &str, answer: &str, weight| {
            facts.push(Fact { answer: answer.trim().to_owned(), node: item.node, label: label.to_owned(), weight });
        };
        match &item.part {
            Part::Control(field) if field.role.is_field() => add(&field.name(), &scene.value(field), 0.9),
            Part::Heading(1, words) => add("title name heading headline", words, 0.9),
            Part::Text(words) | Part::Heading(_, words) => {
                if let Some((label, answer)) = words.split_once(": ").filter(|(label, _)| label.len() < 40) {
                    add(label, answer, 1.0);
                } else if let Some(next) = items.get(index + 1).filter(|next| next.kind().is_none() && words.len() < 40)
                {
                    let is_term = words.ends_with(':')
                        || item.node.tag() == "dt"
                        || (item.node.tag() == "th" && next.node.tag() != "th");
                    let is_pair = item
                        .node
                        .parent()
                        .is_some_and(|pair| pair.contains(next.node) && pair.child_elements().count() == 2);
                    if is_term
                        || (!has_digit(words) && item.node.tag() != "th" && !matches!(next.part, Part::Heading(..)))
                    {
                        add(
                            words,
                            &next.words(),
                            if is_term {
                                1.0
                            } else if is_pair {
                                0.8
                            } else {
                                0.3
                            },
                        );
                    }
                }
            }
            _ => {}
        }
    }
    facts
}

/// Small elements whose microdata, label or class says what they hold.
fn marked_up(element: Node<'_>) -> Vec<Fact<'_>> {
    if element.end() - element.index() > 8 || super::roles::Role::of(element).is_some_and(|role| role.is_field()) {
        return Vec::new();
    }
    let depth = if element.child_elements().next().is_some() { 0.35 } else { 0.0 };
    let sources = [("itemprop", 1.0), ("data-testid", 0.8), ("id", 0.7), ("class", 0.7)];
    let labels = sources.into_iter().filter_map(|(name, weight)| Some((element.attribute(name)?, weight - depth)));
    labels
        .map(|(label, weight)| Fact { answer: clean(&element.text()), node: element, label: clean(label), weight })
        .collect()
}

fn in_tables<'p>(scene: &Scene<'p>) -> Vec<Fact<'p>> {
    let mut facts = Vec::new();
    let mut headers: Option<(Node, Vec<String>)> = None;
    for row in scene.page.elements().filter(|row| structure(*row) == Some("row")) {
        if cells(row).all(|cell| cell.tag() == "th" || cell.attribute("role") == Some("columnheader")) {
            let table = row.ancestors().find(|outer| structure(*outer) == Some("table"));
            headers = table.map(|table| (table, cells(row).map(|cell| clean(&cell.text())).collect()));
        } else if let Some((_, names)) = headers.as_ref().filter(|(table, _)| table.contains(row)) {
            facts.extend(cells(row).zip(names).map(|(cell, name)| Fact {
                answer: clean(&cell.text()),
                node: cell,
                label: name.clone(),
                weight: 1.0,
            }));
        }
    }
    facts
}

/// A sentence answers as a whole, or by its one word of the kind that was asked for.
fn in_sentences<'p>(items: &[Item<'_, 'p>], question: &str) -> Vec<Fact<'p>> {
    let shape = SHAPES.iter().find(|(words, ..)| mentions(question, words));
    let asked = Keywords::of(question);
    let mut facts = Vec::new();
    for item in items.iter().filter(|item| item.kind().is_none()) {
        // A price that is struck out is not the price.
        let struck = item.node.subtree().take(12).filter(|node| node.has(Flags::STRUCK));
        let words = struck.fold(item.words(), |words, old| words.replacen(&old.text(), "", 1));
        for sentence in words.split_inclusive(". ").map(str::trim) {
            if let Some((name, answer)) = shape.and_then(|(_, name, fits)| Some((name, shaped(sentence, *fits)?))) {
                facts.push(Fact {
                    answer: answer.to_owned(),
                    node: item.node,
                    label: format!("{name} {sentence}"),
                    weight: 0.6,
                });
            } else if matches!(item.part, Part::Text(_)) && Keywords::of(sentence).count() > asked.found_in(sentence) {
                facts.push(Fact {
                    answer: sentence.to_owned(),
                    node: item.node,
                    label: sentence.to_owned(),
                    weight: 0.2,
                });
            }
        }
    }
    facts
}

/// The sentence's one word that `fits`; the whole sentence where several do.
fn shaped(sentence: &str, fits: fn(&str) -> bool) -> Option<&str> {
    if sentence.chars().filter(|character| character.is_alphabetic()).count() <= 3 && fits(sentence) {
        return Some(sentence);
    }
    let mut fitting = sentence.split(' ').map(|word| word.trim_end_matches(['.', ',', ';'])).filter(|word| fits(word));
    fitting.next().map(|word| if fitting.next().is_some() { sentence } else { word })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Page;

    #[test]
    fn a_fact_is_found_by_its_description_and_never_guessed() {
        let page = Page::from_html(
            "<h1>Oak tray</h1><div><del>$30.00</del> <span>$24.50</span></div><p>Sold by <span class=seller>Casa Verde</span></p>
             <dl><dt>SKU<dd>HW-1<dt>Availability<dd>7 left</dl><p>Weight: 2 kg</p>
             <p>Made by hand. It has a 3-year warranty. Write to help@shop.test for more.</p>
             <table><tr><th>Size<th>Width<tr><td>Small<td>20 cm<tr><td>Large<td>45 cm</table>",
        );
        let scene = Scene::new(&page);
        for (question, expected) in [
            ("the SKU", Some("HW-1")),
            ("What is the price?", Some("$24.50")),
            ("stock", Some("7 left")),
            ("weight", Some("2 kg")),
            ("who is the seller", Some("Casa Verde")),
            ("width of the large size", Some("45 cm")),
            ("email", Some("help@shop.test")),
            ("warranty", Some("It has a 3-year warranty.")),
            ("title", Some("Oak tray")),
            ("battery life", None),
            ("weight of the battery pack", None),
        ] {
            assert_eq!(ask(&scene, question).map(|(answer, _)| answer).as_deref(), expected, "{question}");
        }
    }
}
