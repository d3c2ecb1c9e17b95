//! The posts of a thread. However few, they are what its page is for, and their text is no article.

use super::{Subject, ramp};
use crate::Node;
use crate::dom::sketch::ratio;
use crate::model::Features;
use crate::model::Leaning::For;
use crate::text::words::Vocabulary;

/// Not "author": a blog's teasers link to theirs.
static MEMBER_FOLDERS: Vocabulary =
    Vocabulary::new("user|users|member|members|memberlist|profile|profiles|u|people|participant|showuser|userinfo");
static WRITER_NAMES: Vocabulary =
    Vocabulary::new("author|user|username|poster|member|avatar|profile|byline|nickname|reviewer");

fn leads_to_member(node: Node) -> bool {
    let path = node.attribute("href").and_then(|address| address.splitn(4, '/').nth(3));
    path.is_some_and(|path| path.split(['/', '.', '?', '=', '&']).any(|part| MEMBER_FOLDERS.has(part)))
}

pub fn add(list: &Subject, features: &mut Features) {
    if list.dated == 0.0 || list.nesting.is_groups {
        return;
    }
    let by_members = list.dated * list.having(&leads_to_member);
    features.add("dated rows by members", For, by_members * ramp(list.traits.pieces as f32, 2.0, 4.0));

    let signed = list.dated * list.having(&|node| node.is_element() && WRITER_NAMES.names(node));
    let (mut held, mut all) = (0, 0);
    for &(block, text) in &list.context.paragraphs {
        held += list.rows.part_holding(block).map_or(0, |_| text);
        all += text;
    }
    features.add("posts that hold the page's text", For, (by_members + signed.max(by_members)) * ratio(held, all));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    fn posts(folder: &str) -> String {
        let byline = format!("<a href='https://example.test/{folder}/#'>ann#</a> <time>May #</time>");
        it(3, &format!("<li>{byline} <p>{SENTENCE} #</p><button>Reply</button>"))
    }

    #[test]
    fn a_member_has_a_page_of_their_own() {
        tells("dated rows by members", &posts("members"), &posts("stories"));
    }

    #[test]
    fn comments_hold_less_of_the_text_than_posts() {
        let article = format!("<p>{SENTENCE}</p>").repeat(12);
        tells("posts that hold the page's text", &posts("user"), &format!("{article}{}", posts("user")));
    }
}
