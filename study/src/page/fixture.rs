//! Pages from HTML, for tests. `data-box="x y width height"` gives a box, or a [`Setting`] asks for a plain layout.

mod layout;

use scraper::{ElementRef, Html, Selector};

use super::decode::{MAGIC, TEXT_NODE};
use super::{Flags, Page, Rect};

const URL: &str = "https://example.test/list";
const INLINE: &str = "a abbr b bdi br button cite code del em font i img input ins kbd label mark s select small span \
    strike strong sub sup svg textarea time u";

/// Where a page is shown.
#[derive(Clone, Copy)]
pub struct Setting<'s> {
    /// Its origin is that of `https://example.test`.
    pub url: &'s str,
    pub document: i32,
    /// It counts as rendered, and each element gets a box.
    pub is_laid_out: bool,
}

impl Page {
    pub fn from_html_in(html: &str, selectors: &[&str], setting: Setting) -> Self {
        Self::decode(&pack_in(html, selectors, setting)).unwrap()
    }

    pub fn from_html(html: &str) -> Self {
        Self::from_html_selecting(html, &[])
    }

    pub fn from_html_selecting(html: &str, selectors: &[&str]) -> Self {
        Self::decode(&pack(html, selectors)).unwrap()
    }
}

pub fn pack(html: &str, selectors: &[&str]) -> Vec<u8> {
    pack_in(html, selectors, Setting { url: URL, document: 1, is_laid_out: false })
}

fn pack_in(html: &str, selectors: &[&str], setting: Setting) -> Vec<u8> {
    let document = Html::parse_document(html);
    let title = document.select(&Selector::parse("title").unwrap()).flat_map(|title| title.text()).collect();
    let boxes = if setting.is_laid_out { layout::boxes(document.root_element()) } else { Vec::new() };
    let path = setting.url.split('?').next().unwrap_or_default();
    let mut packer = Packer { strings: vec![setting.url.to_owned(), title], path, boxes, ..Packer::default() };
    packer.element(document.root_element(), 0, false);
    let parts: Vec<_> = selectors.iter().flat_map(|selector| selector.split(">>>")).map(str::trim).collect();
    packer.words.push(parts.len() as i32);
    for part in parts {
        let selector = Selector::parse(part).unwrap();
        let matches = packer.elements.iter().filter(|(element, _)| selector.matches(element));
        let nodes: Vec<_> = matches.map(|&(_, node)| node).collect();
        packer.string(part);
        packer.words.push(nodes.len() as i32);
        packer.words.extend(nodes);
    }
    let rendered = if setting.is_laid_out || html.contains("data-box") { 2 } else { 0 };
    let header = [0, -1, -1, setting.document, rendered, 0, 1, 1280, 900, 0, 0, packer.nodes];
    let text = packer.strings.join("\0");
    let lead = [MAGIC, (header.len() + packer.words.len()) as i32, text.len() as i32];
    lead.iter().chain(&header).chain(&packer.words).flat_map(|word| word.to_le_bytes()).chain(text.bytes()).collect()
}

#[derive(Default)]
struct Packer<'d> {
    words: Vec<i32>,
    strings: Vec<String>,
    nodes: i32,
    /// The page's address, without its query.
    path: &'d str,
    boxes: Vec<Rect>,
    elements: Vec<(ElementRef<'d>, i32)>,
}

impl<'d> Packer<'d> {
    fn string(&mut self, text: &str) {
        self.words.push(self.strings.len() as i32);
        self.strings.push(text.to_owned());
    }

    fn element(&mut self, element: ElementRef<'d>, depth: i32, undisplayed: bool) {
        let flags = flags(element) | if undisplayed { Flags::HIDDEN | Flags::UNDISPLAYED } else { Flags::empty() };
        self.elements.push((element, self.nodes));
        self.nodes += 1;
        self.string(element.value().name());
        self.words.extend([depth, flags.bits() as i32, self.nodes]);
        let Rect { x, y, width, height } = self.boxes.get(self.elements.len() - 1).copied().unwrap_or_default();
        match element.attr("data-box") {
            Some(given) => self.words.extend(given.split(' ').map(|n| n.parse::<i32>().unwrap())),
            None => self.words.extend([x, y, width, height]),
        }
        let background = element.attr("style").and_then(|style| style.split_once("url(")?.1.split_once(')'));
        let attributes = || element.value().attrs().chain(background.map(|(address, _)| ("#background", address)));
        self.words.push(attributes().count() as i32);
        for (name, value) in attributes() {
            self.string(name);
            match (name, value.chars().next()) {
                ("href" | "src" | "action" | "#background", Some('/')) => {
                    self.string(&format!("https://example.test{value}"))
                }
                ("href" | "src" | "action", Some('?')) => self.string(&format!("{}{value}", self.path)),
                _ => self.string(value),
            }
        }
        let folded = element.value().name() == "details" && element.attr("open").is_none();
        for child in element.children() {
            if let Some(child) = ElementRef::wrap(child) {
                let folded_away = folded && child.value().name() != "summary";
                self.element(child, depth + 1, flags.contains(Flags::UNDISPLAYED) || folded_away);
            } else if let Some(text) = child.value().as_text() {
                self.nodes += 1;
                self.words.extend([TEXT_NODE, depth + 1]);
                self.string(text);
            }
        }
    }
}

fn flags(element: ElementRef) -> Flags {
    let tag = element.value().name();
    let styled = |rule: &str| element.attr("style").unwrap_or_default().replace(' ', "").contains(rule);
    let has = |name: &str| element.attr(name).is_some();
    let undisplayed = matches!(tag, "head" | "script" | "style") || element.attr("type") == Some("hidden");
    let rules = [
        (Flags::HIDDEN | Flags::UNDISPLAYED, undisplayed || has("hidden") || styled("display:none")),
        (Flags::BLOCK, styled("display:block") || !INLINE.split(' ').any(|inline| inline == tag)),
        (Flags::FIXED, styled("position:fixed")),
        (Flags::SCROLLS, styled("overflow:auto")),
        (Flags::POINTER, styled("cursor:pointer") || (tag == "a" && has("href"))),
        (Flags::STRUCK, matches!(tag, "del" | "s" | "strike") || styled("line-through")),
        (Flags::BOLD, matches!(tag, "b" | "strong" | "th" | "h1" | "h2" | "h3" | "h4")),
        (Flags::RAISED, tag == "sup" || styled("vertical-align:super")),
        (Flags::RTL, element.attr("dir") == Some("rtl")),
        (Flags::DISABLED, has("disabled")),
        (Flags::CHECKED, has("checked") || has("selected")),
    ];
    rules.into_iter().filter(|&(_, applies)| applies).map(|(flags, _)| flags).collect()
}
