//! Running text: in the rows, or beside them as the page's real subject.

use std::collections::HashMap;

use super::{Context, Subject, ramp, scale};
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::sketch::ratio;
use crate::dom::zones::{self, Zone};
use crate::lists::rows::Rows;
use crate::model::Features;
use crate::model::Leaning::{Against, For};

/// The most text that one body of paragraphs holds outside the rows.
pub fn beside(facts: &Facts, context: &Context, rows: Option<&Rows>) -> usize {
    let mut bodies = HashMap::new();
    let is_outside = |block: Node| rows.is_none_or(|rows| rows.part_holding(block).is_none());
    for &(block, text) in context.paragraphs.iter().filter(|(block, _)| is_outside(*block)) {
        // Paragraphs may each have a wrapper, or stand in sections.
        let is_body = |&outer: &Node| facts.mass(outer).text > text + 20 && outer.tag() != "section";
        let body = block.ancestors().take(3).find(is_body).or(block.parent());
        *bodies.entry(body.map(Node::index)).or_insert(0) += text;
    }
    bodies.into_values().max().unwrap_or(0)
}

/// Of a running text of so many characters, from 0 to 1.
pub fn size(length: usize) -> f32 {
    scale(length / 200, 30)
}

pub fn add(list: &Subject, features: &mut Features) {
    let (facts, traits) = (list.facts, list.traits);
    let is_article = ramp(list.article as f32, 300.0, 1000.0);
    // As in a bibliography, whose entries read as sentences.
    let are_entries = list.first().tag() == "li" && traits.rows >= 8 && (traits.linked > 0.9 || list.is_paged);
    features.add("running text", Against, if are_entries { is_article } else { 3.0 } * traits.prose);
    let sections = list.having(&|node| node.tag() == "p" && facts.mass(node).text > 150);
    let plain_headings = list.having(&|node| matches!(node.tag(), "h2" | "h3") && facts.mass(node).linked == 0);
    features.add("sections of a text", Against, sections * plain_headings * ramp(traits.text as f32, 200.0, 600.0));
    features.add("beside an article", Against, size(list.article));
    // "No list" gets points for the same text.
    let held = (size(list.context.article) - size(list.article)).max(0.0);
    features.add("the page's article is a dated row", For, 2.0 * list.dated * held);
    features.add(
        "smaller than the article",
        Against,
        2.0 * is_article * ratio(list.article, list.article + traits.total.text),
    );
    // A shop puts its buying guide under its goods, and an article its teasers under its text.
    let before = list.context.paragraphs.iter().take_while(|(block, _)| block.index() < list.rows.start());
    let comes_first = ramp(before.map(|&(_, text)| text).sum::<usize>() as f32, 700.0, 300.0);
    let is_full = list.soundness() * traits.linked * ramp(traits.rows as f32, 3.0, 8.0);
    features.add("comes before the article", For, 2.0 * is_article * comes_first * is_full);

    let holds_title = |outer: Node| list.context.titles.iter().any(|&title| outer.contains(title));
    if let Some(article) = lineage(list.home).find(|&outer| outer.tag() == "article" && holds_title(outer)) {
        // Many sites wrap any page's content in an `article`, a list too.
        let fills_it = list.soundness() * ramp(ratio(traits.total.text, facts.mass(article).text), 0.4, 0.8);
        features.add("inside the article", Against, 1.0 - fills_it);
    }
    let is_comments = zones::around(facts, list.home).any(|(_, zone)| zone == Zone::Comments);
    features.add("comments on an article", Against, 2.0 * is_article * f32::from(is_comments));
    let are_teasers = traits.linked > 0.7 && !traits.is_table && traits.rows <= 20 && !list.is_paged;
    let is_declared = list.context.declared.is_published;
    features.add(
        "teasers beside a published article",
        Against,
        2.0 * is_article * f32::from(are_teasers && is_declared),
    );
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn sentences_are_running_text_unless_each_is_an_entry() {
        let entries = it(9, &format!("<li>{SENTENCE} <a href='/#.pdf'>Paper #</a>"));
        tells("running text", &it(9, &format!("<li>{SENTENCE} {SENTENCE} #")), &entries);
    }

    #[test]
    fn a_list_that_fills_an_article_is_no_part_of_one() {
        let with = |text: &str| format!("<article><h1>Trays</h1><p>{text}</p>{}</article>", cards(6));
        tells("inside the article", &with(&SENTENCE.repeat(9)), &with("All of them."));
    }

    #[test]
    fn a_long_answer_is_no_article() {
        let text = format!("<div>{}</div>", format!("<p>{SENTENCE}</p>").repeat(12));
        let answers = |body: &str| it(3, &format!("<li><b>ann#</b> <time>May #</time>{body}"));
        tells("the page's article is a dated row", &answers(&text), &format!("{text}{}", answers("<p>Remark #</p>")));
    }

    #[test]
    fn an_article_outweighs_what_follows_it() {
        let text = format!("<article>{}</article>", format!("<p>{SENTENCE}</p>").repeat(12));
        let teasers = format!("{text}{}", cards(6));
        tells("smaller than the article", &teasers, &format!("<p>{SENTENCE}</p>{}", cards(6)));
        tells("comes before the article", &format!("{}{text}", cards(8)), &format!("{text}{}", cards(8)));
        tells("comments on an article", &format!("{text}<div id=comments>{}</div>", cards(6)), &teasers);
        let published = format!("<meta property='article:published_time' content='2024-05-01'>{teasers}");
        tells("teasers beside a published article", &published, &teasers);
    }
}
