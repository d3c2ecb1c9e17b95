//! The controls of a list's rows: which leads to the row's file, and which shows its details.

use std::collections::{HashMap, HashSet};

use listwright_protocol::Address;
use listwright_protocol::jobs::{ReadControls, RowControl};

use super::{caption, input_type, is_button, label, markup_words, may_change_data};
use crate::dom::links::target;
use crate::page::{Flags, shorten};
use crate::text::actions::names_an_action;
use crate::text::words::{Vocabulary, plain};
use crate::{Node, Page};

static FILES: Vocabulary = Vocabulary::new(
    "download|downloads|file|attachment|pdf|csv|xlsx|zip|herunterladen|datei|anhang|télécharger|fichier|descargar|descarga|archivo|\
     baixar|scarica|downloaden|pobierz|stáhnout|ladda ner|last ned|lataa|indir|unduh|скачать|файл|завантажити|λήψη|تحميل|تنزيل|\
     下载|下載|附件|ダウンロード|다운로드",
);
static ENDINGS: Vocabulary = Vocabulary::new(
    "pdf|zip|gz|tgz|7z|rar|doc|docx|xls|xlsx|ppt|pptx|odt|ods|rtf|txt|csv|tsv|xml|json|eml|ics|epub|mp3|mp4|mov|wav|jpg|jpeg|png|gif|webp",
);
static SHOWS: Vocabulary = Vocabulary::new(
    "view|details|detail|show|open|preview|info|more|inspect|eye|ansehen|anzeigen|öffnen|mehr|vorschau|voir|détails|détail|afficher|\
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
    nodes.into_iter().map(|row| row.map(|row| of_row(row, span)).unwrap_or_default()).collect()
}

/// An element, and those that follow it under the same parent.
fn from(first: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let next = move |node: &Node<'_>| {
        (node.end() < first.parent().map_or(0, Node::end)).then(|| first.page().node(node.end()))
    };
    std::iter::successors(Some(first), next).filter(|node| node.is_element())
}

fn of_row(row: Node, span: usize) -> Vec<RowControl> {
    let inside = from(row).take(span).flat_map(Node::subtree);
    let pressable = inside.filter(|node| (node.tag() == "a" || is_button(*node)) && !node.has(Flags::DISABLED));
    let mut found: Vec<_> = pressable.filter_map(control).collect();
    if row.has(Flags::POINTER) || row.attribute("onclick").or(row.attribute("tabindex")).is_some() {
        found.push(RowControl { handle: row.handle(), label: String::new(), address: None, file: 0, opens: 2 });
    }
    found
}

fn control(node: Node) -> Option<RowControl> {
    let (caption, address) = (caption(node), target(node));
    let path = address.as_deref().and_then(|address| address.split(['?', '#']).next()?.splitn(4, '/').nth(3));
    let ends_as_file =
        |text: &str| text.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.has(&ending.to_lowercase()));
    let is_surely_file = node.attribute("download").is_some() || path.is_some_and(ends_as_file);
    // A file's own name may hold any word.
    if may_change_data(node) && !(is_surely_file && (caption.contains(' ') || node.attribute("download").is_some())) {
        return None;
    }
    let signs = [
        is_surely_file,
        is_surely_file,
        FILES.occurs_in(&caption) || FILES.occurs_in(&markup_words(node)),
        path.is_some_and(|path| FILES.occurs_in(&plain(path))),
    ];
    let submits = node.ancestors().any(|node| node.tag() == "form")
        && (matches!(input_type(node), "submit" | "image")
            || (node.tag() == "button" && node.attribute("type") != Some("button")));
    let opens = match () {
        () if address.is_some() || submits || !node.is_visible() || may_change_data(node) => 0,
        () if SHOWS.occurs_in(&caption) || node.attribute("aria-haspopup") == Some("dialog") => 3,
        // The row's title as a link to nowhere. A button whose words are unknown may do anything.
        () => u32::from(node.tag() == "a" && !names_an_action(&caption) && node.text().len() > 3),
    };
    Some(RowControl {
        handle: node.handle(),
        label: shorten(&label(node), 80),
        file: signs.into_iter().filter(|&sign| sign && address.is_some()).count() as u32,
        address: address.map(Address::new),
        opens,
    })
}

#[test]
fn a_control_that_changes_data_is_never_offered() {
    let row = "<li><a href='/pdf?n=1'>Download</a><a href='/x/delete'>Löschen</a><button>Buy</button><button>Zap</button>\
               <button class='trash'></button><button>Voir</button></li>";
    let page = Page::from_html(&format!("<ul>{row}{row}</ul>"));
    let rows: Vec<_> = page.elements().filter(|node| node.tag() == "li").map(Node::handle).collect();
    for found in controls(&page, &ReadControls { tab_id: 0, rows }) {
        let found: Vec<_> = found.iter().map(|own| (own.label.as_str(), own.file > 0, own.opens)).collect();
        assert_eq!(found, [("Download", true, 0), ("Zap", false, 0), ("Voir", false, 3)]);
    }
}
