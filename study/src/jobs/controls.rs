//! The controls of a list's rows: which leads to the row's file, and which shows its details.

use std::collections::{HashMap, HashSet};

use listwright_protocol::Address;
use listwright_protocol::jobs::{ReadControls, RowControl};

use super::{caption, input_type, is_button, label, markup_words, sends_otherwise};
use crate::dom::links::target;
use crate::page::{Flags, shorten};
use crate::text::actions::{changes_data, names_an_action};
use crate::text::words::{Vocabulary, plain};
use crate::{Node, Page};

static SAVES: Vocabulary = Vocabulary::new(
    "download|export|pdf|csv|xlsx|zip|herunterladen|exportieren|télécharger|exporter|descargar|descarga|exportar|baixar|scarica|\
     downloaden|pobierz|stáhnout|ladda ner|last ned|lataa|indir|unduh|скачать|завантажити|λήψη|تحميل|تنزيل|下载|下載|ダウンロード|다운로드",
);
static FILES: Vocabulary = Vocabulary::new("downloads|file|attachment|datei|anhang|fichier|archivo|файл|附件");
/// After a verb such as "view" these are things. Alone they are actions.
static THINGS: Vocabulary = Vocabulary::new("order|report|comment|post|book|archive|purchase|reply|run|update|import");
static ENDINGS: Vocabulary = Vocabulary::new(
    "pdf|zip|gz|tgz|7z|rar|doc|docx|xls|xlsx|ppt|pptx|odt|ods|rtf|txt|csv|tsv|xml|json|eml|ics|epub|mp3|mp4|mov|wav|jpg|jpeg|png|gif|webp",
);
static MORE: Vocabulary = Vocabulary::new("more|mehr|more actions|more options");
static SHOWS: Vocabulary = Vocabulary::new(
    "view|details|detail|show|open|preview|info|more|inspect|eye|see|look|peek|expand|ansehen|anzeigen|öffnen|mehr|vorschau|voir|détails|détail|afficher|\
     ouvrir|aperçu|ver|detalles|detalle|detalhes|abrir|mostrar|dettagli|vedi|apri|mostra|bekijk|bekijken|visa|vis|näytä|szczegóły|\
     pokaż|zobacz|zobrazit|detay|görüntüle|lihat|подробнее|просмотр|открыть|показать|عرض|تفاصيل|查看|详情|詳情|詳細|表示|보기|상세",
);

pub fn controls(page: &Page, ReadControls { rows, .. }: &ReadControls) -> Vec<Vec<RowControl>> {
    let wanted: HashSet<_> = rows.iter().collect();
    let firsts: HashMap<_, _> =
        page.elements().filter(|node| wanted.contains(&node.handle())).map(|node| (node.handle(), node)).collect();
    let nodes: Vec<_> = rows.iter().map(|row| firsts.get(row).copied()).collect();
    // A row of several elements is as many as lie between two rows' starts.
    let spans = nodes.windows(2).filter_map(|pair| {
        let next = pair[1]?;
        from(pair[0]?).take(8).position(|sibling| sibling.contains(next))
    });
    let span = spans.min().unwrap_or(1).max(1);
    let hidden = page.elements().filter(|node| !node.is_visible()).filter_map(|node| node.attribute("id")).collect();
    let pressables: Vec<_> =
        nodes.iter().map(|row| row.map(|row| pressable_in(row, span)).unwrap_or_default()).collect();
    let context = Context { hidden, titles: titles(&pressables) };
    let of_row = |(row, pressable): (Option<Node>, Vec<Node>)| {
        let own = pressable.into_iter().filter_map(|node| control(node, &context));
        own.chain(row.and_then(whole_row)).collect()
    };
    nodes.into_iter().zip(pressables).map(of_row).collect()
}

struct Context<'p> {
    /// The ids of the elements that are not shown.
    hidden: HashSet<&'p str>,
    titles: HashSet<usize>,
}

/// The first control of each row, if no two say the same: then they name their rows, and not an action.
fn titles(rows: &[Vec<Node>]) -> HashSet<usize> {
    let firsts: Vec<_> = rows.iter().filter_map(|row| row.iter().find(|node| !node.text().is_empty())).collect();
    let texts: HashSet<_> = firsts.iter().map(|node| node.text()).collect();
    firsts.iter().filter(|_| rows.len() >= 3 && texts.len() == rows.len()).map(|node| node.index()).collect()
}

/// An element, and those that follow it under the same parent.
fn from(first: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let next = move |node: &Node<'_>| {
        (node.end() < first.parent().map_or(0, Node::end)).then(|| first.page().node(node.end()))
    };
    std::iter::successors(Some(first), next).filter(|node| node.is_element())
}

fn pressable_in(row: Node<'_>, span: usize) -> Vec<Node<'_>> {
    let inside = from(row).take(span).flat_map(Node::subtree);
    inside.filter(|node| (node.tag() == "a" || is_button(*node)) && !node.has(Flags::DISABLED)).collect()
}

fn whole_row(row: Node) -> Option<RowControl> {
    let is_pressable = row.has(Flags::POINTER) || row.attribute("onclick").or(row.attribute("tabindex")).is_some();
    let (handle, label) = (row.handle(), String::new());
    is_pressable.then_some(RowControl { handle, label, address: None, file: 0, is_vouched: false, opens: 2 })
}

fn acts(caption: &str) -> bool {
    let has_verb = SHOWS.starts(caption) || SAVES.starts(caption);
    changes_data(&caption.split(' ').filter(|word| !(has_verb && THINGS.has(word))).collect::<Vec<_>>().join(" "))
}

fn ends_as_file(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.has(&ending.to_lowercase()))
}

fn control(node: Node, context: &Context) -> Option<RowControl> {
    let (caption, address) = (caption(node), target(node));
    let path = address.as_deref().and_then(|address| address.split(['?', '#']).next()?.splitn(4, '/').nth(3));
    let is_surely_file = node.attribute("download").is_some() || path.is_some_and(ends_as_file);
    let is_risky = acts(&caption) || sends_otherwise(node);
    // A file's own name may hold any word.
    if is_risky && !(is_surely_file && (caption.contains(' ') || node.attribute("download").is_some())) {
        return None;
    }
    let tells_of_file = |text: &str| SAVES.occurs_in(text) || FILES.occurs_in(text);
    let saves = SAVES.occurs_in(&caption) || ends_as_file(&node.text());
    let file = if address.is_some() {
        let signs = [
            is_surely_file,
            is_surely_file,
            saves || tells_of_file(&caption) || tells_of_file(&markup_words(node)),
            path.is_some_and(|path| tells_of_file(&plain(path))),
        ];
        signs.into_iter().filter(|&sign| sign).count() as u32
    } else {
        u32::from(!is_risky && (saves || is_surely_file || SAVES.occurs_in(&markup_words(node))))
    };
    let submits = node.ancestors().any(|node| node.tag() == "form")
        && (matches!(input_type(node), "submit" | "image")
            || (node.tag() == "button" && node.attribute("type") != Some("button")));
    let names_hidden = |(name, value): (&str, &str)| {
        (matches!(name, "aria-controls" | "popovertarget" | "commandfor") || value.starts_with('#'))
            && context.hidden.contains(value.trim_start_matches('#'))
    };
    let shows = SHOWS.occurs_in(&caption);
    let opens = match node.attribute("aria-haspopup") {
        _ if address.is_some() || !node.is_visible() || is_risky || saves => 0,
        Some("menu" | "true" | "listbox") => 0,
        // "More" alone may as well be a menu.
        _ if shows => 4 - u32::from(MORE.has(&caption)),
        _ if submits => 0,
        Some("dialog") => 3,
        _ if names_an_action(&caption) => 0,
        _ if node.attributes().any(names_hidden) || context.titles.contains(&node.index()) => 3,
        // A link to nowhere. A button whose words are unknown may do anything.
        _ => u32::from(node.tag() == "a" && node.text().len() > 3),
    };
    let (label, is_vouched) = (shorten(&label(node), 80), shows || saves);
    Some(RowControl { handle: node.handle(), label, file, is_vouched, address: address.map(Address::new), opens })
}

#[test]
fn a_control_that_changes_data_is_never_offered() {
    let row = "<li><a href='/pdf?n=1'>Download</a><a href='/x/delete'>Löschen</a><button>Buy</button><button>Zap</button>\
               <button class='trash'></button><button>Voir</button><button>View order</button>\
               <button>Download report</button><button>Download and delete</button><button aria-haspopup='menu'>More</button></li>";
    let page = Page::from_html(&format!("<ul>{row}{row}</ul>"));
    let rows: Vec<_> = page.elements().filter(|node| node.tag() == "li").map(Node::handle).collect();
    for found in controls(&page, &ReadControls { tab_id: 0, rows }) {
        let found: Vec<_> = found.iter().map(|own| (own.label.as_str(), own.file > 0, own.opens)).collect();
        let wanted = [
            ("Download", true, 0),
            ("Zap", false, 0),
            ("Voir", false, 4),
            ("View order", false, 4),
            ("Download report", true, 0),
            ("More", false, 0),
        ];
        assert_eq!(found, wanted);
    }
}
