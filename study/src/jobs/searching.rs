//! Whether a step plainly does no more than search, filter or sort. Doubt counts as no.

use listwright_protocol::jobs::VetControl;
use listwright_protocol::look::Purpose;

use super::{caption, input_type, is_button};
use crate::dom::facts::{lineage, role};
use crate::dom::links::target;
use crate::text::actions::changes_data;
use crate::text::words::{Vocabulary, plain};
use crate::{Node, Page};

static SEARCHES: Vocabulary = Vocabulary::new(
    "search|find|filter|filters|facet|facets|sort|query|q|keyword|keywords|look up|lookup|suche|suchen|finden|filtern|sortieren|\
     sortierung|suchbegriff|recherche|rechercher|chercher|filtrer|filtre|filtres|trier|buscar|busca|búsqueda|filtrar|filtro|filtros|\
     ordenar|pesquisar|pesquisa|procurar|cerca|ricerca|filtra|filtri|zoek|zoeken|filteren|sorteren|sök|søg|søk|hae|haku|szukaj|\
     wyszukaj|filtruj|sortuj|hledat|vyhledat|keresés|caută|ara|arama|cari|tìm|поиск|найти|искать|фильтр|сортировка|пошук|знайти|\
     αναζήτηση|חיפוש|חפש|بحث|ค้นหา|搜索|搜尋|查询|查詢|筛选|排序|検索|絞り込|並び替え|검색|조회|필터|정렬",
);
/// These send whichever form they are in.
static SENDS_FORM: Vocabulary = Vocabulary::new("apply|submit|ok|übernehmen|valider");
/// How far above a control its form may begin, where it is in no `<form>`.
const LEVELS: usize = 4;

pub fn only_searches(page: &Page, query: &VetControl) -> bool {
    let Some(node) = page.find(query.control) else { return false };
    let is_field = matches!(node.tag(), "input" | "select" | "form" | "textarea") && !is_button(node);
    // Enter on a button or a link presses it.
    let is_pressed = matches!(query.purpose, Purpose::Click | Purpose::Submit)
        || (query.purpose == Purpose::Point && lineage(node).take(3).any(|node| is_button(node) || node.tag() == "a"));
    if is_field || !is_pressed {
        let called = plain(&query.called);
        let is_named = (SEARCHES.occurs_in(&called) && !acts(&called)) || is_marked(node);
        return match form_of(node) {
            Some(form) if form.tag() == "form" => is_search_form(form, is_named),
            form => {
                (is_named && !acts(&called))
                    || form.is_some_and(|form| is_search_form(form, false))
                    || (in_filters(node) && !acts(&called))
            }
        };
    }
    let control = lineage(node).take(3).find(|node| is_button(*node) || node.tag() == "a").unwrap_or(node);
    let caption = caption(control);
    let is_view = |node: Node| matches!(role(node), "tab" | "columnheader") || node.attribute("aria-sort").is_some();
    let form = form_of(control);
    match () {
        () if lineage(control).take(2).any(|node| role(node) == "tab") => true,
        () if acts(&caption) || control.attribute("data-method").is_some() => false,
        () if control.attribute("formaction").or(control.attribute("formmethod")).is_some() => {
            SEARCHES.occurs_in(&caption)
        }
        () if is_button(control) && form.is_some_and(|form| form.tag() == "form") => {
            form.is_some_and(|form| is_search_form(form, SEARCHES.occurs_in(&caption)))
        }
        () if SEARCHES.occurs_in(&caption) || in_filters(control) => true,
        () if changes_data(&caption) => false,
        () => {
            lineage(control).take(3).any(|node| is_view(node) || (node.tag() == "th" && !is_button(control)))
                || varies_address(control)
                || (is_button(control) && form.is_some_and(|form| is_search_form(form, false)))
        }
    }
}

/// Whether a caption names an action other than sending its form.
fn acts(caption: &str) -> bool {
    changes_data(&caption.split(' ').filter(|word| !SENDS_FORM.has(word)).collect::<Vec<_>>().join(" "))
}

fn is_marked(node: Node) -> bool {
    let says_so = |name| node.attribute(name).is_some_and(|text| SEARCHES.occurs_in(&plain(text)));
    node.tag() == "search"
        || input_type(node) == "search"
        || matches!(role(node), "search" | "searchbox")
        || SEARCHES.names(node)
        || ["name", "placeholder", "aria-label"].into_iter().any(says_so)
}

/// Whether it stands among controls that the markup calls filters. The results of a search are often marked so too.
fn in_filters(node: Node) -> bool {
    static FILTERS: Vocabulary = Vocabulary::new("filter|filters|facet|facets|sort|sorting|tabs");
    lineage(node).take(LEVELS).any(|node| FILTERS.names(node) || role(node) == "tablist")
}

/// The form around it, or else the nearest element that holds both a field and a button.
pub(super) fn form_of(node: Node<'_>) -> Option<Node<'_>> {
    let holds_both =
        |own: &Node| own.subtree().any(is_button) && own.subtree().any(|node| !input_type(node).is_empty());
    let is_small = |own: &Node| own.subtree().filter(|node| is_button(*node)).count() <= 3;
    lineage(node)
        .find(|node| node.tag() == "form")
        .or_else(|| node.ancestors().take(LEVELS).find(holds_both).filter(is_small))
}

fn is_search_form(form: Node, is_named: bool) -> bool {
    let shown = || form.subtree().filter(|node| node.is_visible());
    let asks_more = shown().any(|node| node.tag() == "textarea" || matches!(input_type(node), "password" | "file"));
    // Enter presses the first of them.
    let submits = |node: &Node| is_button(*node) && !matches!(node.attribute("type"), Some("button" | "reset"));
    let sender = shown().find(submits).map(caption).unwrap_or_default();
    let is_get = match form.attribute("method") {
        Some(method) => method.eq_ignore_ascii_case("get"),
        None => form.attribute("action").is_some(),
    };
    let has_box = shown().any(|node| !input_type(node).is_empty() && is_marked(node));
    // A form around rows that can be ticked also acts on them, so there each control must say that it searches.
    let is_tick = |node: Node| {
        input_type(node) == "checkbox" && lineage(node).take(6).any(|own| own.tag() == "tr" || role(own) == "row")
    };
    let is_all_search = is_get || is_marked(form) || has_box || SEARCHES.occurs_in(&sender);
    let is_search = is_named || (is_all_search && shown().filter(|&node| is_tick(node)).nth(1).is_none());
    is_search && !asks_more && !acts(&sender)
}

/// A link to the same page with other parameters, none of which names an action.
fn varies_address(node: Node) -> bool {
    let here = node.frame().url.split(['?', '#']).next().unwrap_or_default();
    let address = target(node).unwrap_or_default();
    address.split_once('?').is_some_and(|(path, query)| path == here && !changes_data(&plain(query)))
}

#[test]
fn only_searching_filtering_and_sorting_pass() {
    let passes = |html: &str, purpose| {
        let page = Page::from_html(html);
        let control = page.elements().find(|node| node.attribute("id") == Some("it")).unwrap().handle();
        only_searches(&page, &VetControl { tab_id: 0, control, called: String::new(), purpose })
    };
    for html in [
        "<form method='post'><input name='a'><button id='it'>Suchen</button></form>",
        "<form method='get'><input name='a'><button id='it'>Apply</button></form>",
        "<div><input type='search'><button id='it'>Go</button></div>",
        "<div role='tablist'><button role='tab' id='it'>Archive</button></div>",
        "<p><button id='it'>Apply filters</button></p>",
    ] {
        assert!(passes(html, Purpose::Click), "{html}");
    }
    for word in ["Delete", "Send", "Buy", "Löschen", "Envoyer", "Comprar", "Удалить", "購入", "Delete search"]
    {
        let html = format!("<form role='search'><input name='q'><button id='it'>{word}</button></form>");
        assert!(!passes(&html, Purpose::Click), "{word}");
        let html =
            format!("<form role='search'><input name='q'><button>Go</button><button id='it'>{word}</button></form>");
        assert!(!passes(&html, Purpose::Point), "{word}");
        let html = format!("<form><input id='it' name='q'><button>{word}</button></form>");
        assert!(!passes(&html, Purpose::Fill), "{word}");
    }
    assert!(!passes("<form method='post'><input name='a'><button id='it'>Submit</button></form>", Purpose::Click));
    let around_rows = |controls: &str| {
        let rows = "<tr><td><input type='checkbox' name='n'><td>Ann".repeat(3);
        format!("<form method='get'><input type='search'><button>Find</button>{controls}<table>{rows}</table></form>")
    };
    assert!(passes(&around_rows("<button id='it'>Filter</button>"), Purpose::Click));
    assert!(!passes(&around_rows("<button id='it'>Go</button>"), Purpose::Click));
    assert!(!passes(&around_rows("<select id='it'><option>Spam</select>"), Purpose::Fill));
    let elsewhere =
        "<form role='search'><input name='q'><button>Go</button><button id='it' formaction='/x'>Apply</button>";
    assert!(!passes(elsewhere, Purpose::Click));
    assert!(!passes("<p><button id='it'>Zap</button></p>", Purpose::Click));
}
