//! The elements that show what the mask would hide as text, and the frames that could not be read.

use std::collections::HashSet;
use std::ops::Range;

use listwright_protocol::MASKED;
use listwright_protocol::mask::{DrawnFrame, DrawnSecret, DrawnSecrets};

use super::scene::Scene;
use crate::page::{Flags, Node, Page};
use crate::sorting::Sorting;
use crate::{mask, masked_columns};

/// A shorter value would be found all over a page.
const SHORTEST_KNOWN: usize = 3;

/// `page` must not have been masked.
pub fn drawn_secrets(page: &Page, passwords: &[String]) -> DrawnSecrets {
    let named = masked_columns::hidden_by_name(page);
    let (words, phrases): (Vec<_>, Vec<_>) = named.iter().map(String::as_str).partition(|value| !value.contains(' '));
    let known = Known {
        words: words.into_iter().collect(),
        phrases: passwords.iter().map(String::as_str).chain(phrases).collect(),
    };
    let mut parts = texts(page, &known);
    parts.order_by_key(|(node, part)| (*node, std::cmp::Reverse(part.len())));
    parts.dedup_by(|(node, part), (earlier, longer)| node == earlier && longer.contains(part.as_str()));
    let in_texts = parts.into_iter().filter_map(|(node, part)| {
        // An option has no box of its own while its list is closed.
        let (holder, list) = (node.parent()?, node.ancestors().take(3).find(|outer| outer.tag() == "select"));
        Some(list.map_or((holder, Some(part)), |list| (list, None)))
    });
    let mut secrets: Vec<_> = in_texts.chain(boxes(page, &known).into_iter().map(|node| (node, None))).collect();
    let roots = page.elements().filter(|node| node.parent().is_none_or(|host| is_frame(host) && host.is_visible()));
    let roots: Vec<_> = roots.collect();
    // Frames in shadow roots cannot be told apart for certain, so a secret in one covers its neighbours too.
    let unsure: Vec<_> =
        roots.iter().filter_map(|root| root.parent()).filter(|host| host.attribute("#frame") == Some("-1")).collect();
    if unsure.len() > 1 && secrets.iter().any(|(node, _)| unsure.iter().any(|host| host.contains(*node))) {
        secrets.extend(unsure.into_iter().map(|host| (host, None)));
    }
    let frame = |root: Node| {
        let own = secrets.iter().filter(|(holder, _)| holder.frame().id == root.frame().id);
        DrawnFrame {
            id: root.frame().id,
            around: root.ancestors().filter(|outer| is_frame(*outer)).map(Node::handle).collect(),
            secrets: own.map(|(holder, part)| DrawnSecret { holder: holder.handle(), part: part.clone() }).collect(),
        }
    };
    DrawnSecrets { drawn: roots.into_iter().map(frame).collect(), cut: page.is_cut() }
}

/// Values that are secret wherever they stand.
struct Known<'v> {
    words: HashSet<&'v str>,
    phrases: Vec<&'v str>,
}

impl Known<'_> {
    fn secrets_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut spans = mask::spans(text);
        let words = text.split(|letter: char| letter.is_whitespace() || letter == '：');
        let words = words.filter(|word| word.len() >= SHORTEST_KNOWN && self.words.contains(*word));
        for word in words {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            spans.push(start..start + word.len());
        }
        for phrase in self.phrases.iter().filter(|phrase| phrase.len() >= SHORTEST_KNOWN) {
            spans.extend(text.match_indices(phrase).map(|(start, _)| start..start + phrase.len()));
        }
        spans
    }
}

/// Text nodes with their secret parts. Each is read alone, and as a piece of all that the page shows.
fn texts<'p>(page: &'p Page, known: &Known) -> Vec<(Node<'p>, String)> {
    let placed = mask::placed(page).into_iter().map(|(index, span)| (page.node(index), span));
    let placed = placed.filter(|(node, _)| node.is_visible());
    let mut parts: Vec<_> =
        placed.map(|(node, span)| (node, node.content().unwrap_or_default()[span].to_owned())).collect();
    let (mut all, mut pieces, mut block_ends) = (String::new(), Vec::new(), Vec::new());
    for node in page.nodes().filter(|node| node.is_visible()) {
        let open = block_ends.len();
        block_ends.retain(|&end| end > node.index());
        if block_ends.len() < open || node.has(Flags::BLOCK) || node.tag() == "br" {
            all.push('\n');
        }
        block_ends.extend(node.has(Flags::BLOCK).then(|| node.end()));
        let Some(content) = node.content() else { continue };
        let start = all.len();
        let drawn = content.chars().filter(|letter| !matches!(letter, '\u{ad}' | '\u{200b}' | '\u{feff}'));
        all.extend(drawn.map(|letter| if letter == '\u{a0}' { ' ' } else { letter }));
        let own = &all[start..];
        // A reply joins the lines of a text, and so may find more in it.
        for text in [Some(own.to_owned()), own.contains('\n').then(|| own.replace('\n', " "))].into_iter().flatten() {
            parts.extend(known.secrets_in(&text).into_iter().map(|span| (node, own[span].to_owned())));
        }
        pieces.push((start..all.len(), node));
    }
    for span in known.secrets_in(&all) {
        let from = pieces.partition_point(|(piece, _)| piece.end <= span.start);
        for (piece, node) in pieces[from..].iter().take_while(|(piece, _)| piece.start < span.end) {
            parts.push((*node, all[span.start.max(piece.start)..span.end.min(piece.end)].to_owned()));
        }
    }
    parts.retain(|(_, part)| !part.trim().is_empty());
    parts
}

/// Elements that are painted over whole.
fn boxes<'p>(page: &'p Page, known: &Known) -> Vec<Node<'p>> {
    let scene = Scene::new(page);
    let is_secret = |text: Option<&str>| text.is_some_and(|text| text == MASKED || !known.secrets_in(text).is_empty());
    let is_secret_field =
        |node| scene.control(node).is_some_and(|field| field.role.is_field() && scene.value(field) == MASKED);
    let shows_secret = |node: &Node<'p>| match (node.tag(), node.attribute("type").unwrap_or_default()) {
        ("input", "password" | "checkbox" | "radio") => false,
        ("input" | "textarea", _) => {
            is_secret(node.attribute("value").or(node.attribute("placeholder"))) || is_secret_field(*node)
        }
        ("img", _) => is_secret(node.attribute("alt")),
        ("object" | "embed", kind) => !kind.starts_with("image/"),
        _ if is_frame(*node) => node.children().next().is_none(),
        _ => is_secret_field(*node),
    };
    page.elements().filter(|node| node.is_visible()).filter(shows_secret).collect()
}

fn is_frame(node: Node) -> bool {
    matches!(node.tag(), "iframe" | "frame")
}

#[test]
fn a_secret_is_found_in_each_element_that_shows_a_piece_of_it() {
    let code = "FAKE0a1B2c3D4e5F";
    let html = format!(
        "<p>Token: <code>ghp_{code}</code><p><b>gh</b><i>p_{}</i><u>{}</u> and more
        <dl><dt>Password<dd>swordfish<dt>Owner<dd>Ada</dl><p>No open sesame here</p><p hidden>ghp_{code}</p>
        <label>API key <input value=plain></label><input type=password value=x><input value=Oslo>",
        &code[..4],
        &code[4..]
    );
    let page = Page::from_html(&html);
    let found = drawn_secrets(&page, &["open sesame".to_owned()]).drawn.remove(0).secrets;
    let told = |secret: &DrawnSecret| {
        format!("{} {}", page.find(secret.holder).unwrap().tag(), secret.part.as_deref().unwrap_or("*"))
    };
    assert_eq!(
        found.iter().map(told).collect::<Vec<_>>().join("|"),
        format!("code ghp_{code}|b gh|i p_FAKE|u 0a1B2c3D4e5F|dd swordfish|p open sesame|input *")
    );
}

#[test]
fn a_read_only_field_is_known_by_the_text_beside_it() {
    let field = |name| format!("<section><p>{name}</p><p><input readonly value=c0ffee77d00d41></p></section>");
    let hidden = |name| drawn_secrets(&Page::from_html(&field(name)), &[]).drawn[0].secrets.len();
    assert_eq!([hidden("Signing secret"), hidden("Order")], [1, 0]);
}
