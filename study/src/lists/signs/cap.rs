//! A site's notice that it shows only part of the list.

use listwright_protocol::lists::{Cap, Remark};

use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::zones;
use crate::lists::figures;
use crate::lists::rows::{Rows, surroundings};
use crate::page::{Flags, shorten};
use crate::sorting::Sorting;
use crate::text::words::{Vocabulary, plain};

/// Words that bound the number beside them.
static BOUNDS: Vocabulary = Vocabulary::new(
    "first|top|limited|limit|capped|maximum|max|at most|no more than|latest|most recent|ersten|maximal|höchstens|begrenzt|beschränkt|\
     premiers|premières|limité|limitée|limités|primeros|primeras|primeiros|primeiras|máximo|limitado|limitados|primi|prime|massimo|\
     eerste|maximaal|första|første|ensimmäiset|pierwsze|pierwszych|maksymalnie|prvních|első|ilk|первые|первых|не более|максимум|перші|\
     最多|仅显示|只显示|僅顯示|只顯示|前|最大|最初|上位|先頭|まで|최대|처음|상위|까지만",
);
static SHOWING: Vocabulary = Vocabulary::new(
    "show|shows|shown|showing|display|displays|displayed|displaying|listed|available|returned|results|view|viewed|viewable|see|\
     angezeigt|anzeigen|zeigen|ergebnisse|treffer|affichés|affichées|afficher|affichage|résultats|muestran|mostrar|mostrando|mostrados|\
     exibidos|exibindo|resultados|mostrati|visualizzati|risultati|getoond|weergegeven|resultaten|visas|vises|näytetään|wyników|\
     wyświetlić|wyświetlono|výsledků|találat|sonuç|показаны|показано|показать|результатов|显示|顯示|展示|表示|표시",
);
static NARROWING: Vocabulary = Vocabulary::new(
    "narrow|refine|verfeinern|eingrenzen|einschränken|grenzen sie|affinez|affiner|précisez|refina|acota|acote|affina|restringi|verfijn|\
     zawęź|уточните|сузьте|缩小|縮小|絞り込|좁혀",
);
static THE_REST: Vocabulary = Vocabulary::new(
    "more|others|other|rest|all|remaining|too many|weitere|mehr|übrigen|alle|zu viele|plus|autres|trop|más|resto|demás|demasiados|mais|\
     altri|troppi|meer|więcej|остальные|больше|слишком|更多|其余|过多|残り|すべて|多すぎ|나머지|더",
);
static OMISSIONS: Vocabulary = Vocabulary::new(
    "truncated|omitted|not shown|not displayed|not all results|too many results|too many matches|cut off|gekürzt|nicht angezeigt|zu viele treffer|\
     tronqués|tronquée|truncados|omitidos|не показаны|слишком много результатов|省略|截断",
);
static PER_PAGE: Vocabulary =
    Vocabulary::new("per|pro|par|por|page|seite|página|pagina|страница|странице|每页|ページ|페이지");

/// The blocks of a sentence or two that are at most so many characters of text from the rows.
fn sentences<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>, reach: usize) -> impl Iterator<Item = Node<'p>> {
    let is_near = |node: Node| rows.is_none_or(|rows| rows.distance(facts, node) <= reach);
    let texts =
        surroundings(facts, rows).filter(|&node| !node.is_element() && facts.mass(node).pieces > 0 && is_near(node));
    let is_sentence = |block: &Node| {
        (12..240).contains(&facts.mass(*block).text)
            && 2 * facts.mass(*block).linked < facts.mass(*block).text
            && facts.mass(*block).inputs == 0
    };
    let mut blocks: Vec<_> = texts
        .filter_map(|text| lineage(text).skip(1).find(|outer| outer.has(Flags::BLOCK)))
        .filter(is_sentence)
        .collect();
    blocks.dedup();
    blocks.into_iter().filter(|block| !matches!(block.tag(), "h1" | "h2" | "h3"))
}

/// What the page says around its rows, in any words, at more length than "That is all" takes. The nearest first.
pub fn remarks<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>) -> Vec<Remark> {
    let zone = rows.and_then(|rows| zones::landmark_around(rows.container));
    let is_remark = |&block: &Node| {
        facts.mass(block).text - facts.mass(block).linked >= 40 && zones::landmark_around(block) == zone
    };
    let mut blocks: Vec<_> = sentences(facts, rows, usize::MAX).filter(is_remark).collect();
    blocks.order_by_key(|&block| rows.map(|rows| (block.index() < rows.end(), rows.distance(facts, block))));
    let remark = |block: Node| Remark {
        text: shorten(&block.text(), 140),
        is_near: rows.is_none_or(|rows| block.index() >= rows.end() && rows.distance(facts, block) <= 60),
    };
    blocks.into_iter().take(Remark::MOST).map(remark).collect()
}

pub fn notice<'p>(facts: &Facts<'p>, rows: &Rows<'p>) -> Option<Cap> {
    sentences(facts, Some(rows), 160).find_map(|block| {
        let said = block.text();
        let text = plain(&said);
        let bound = figures::number_after(&said, |before, after| {
            BOUNDS.occurs_in(&plain(before)) || BOUNDS.starts(&plain(after)) || after.ends_with(['で', '만'])
        });
        let is_bounded =
            bound.is_some_and(|bound| bound >= 10) && SHOWING.occurs_in(&text) && !PER_PAGE.occurs_in(&text);
        // "Refine your search" alone is the title of many a filter.
        let is_cut = (OMISSIONS.occurs_in(&text) && SHOWING.occurs_in(&text))
            || (NARROWING.occurs_in(&text) && THE_REST.occurs_in(&text) && block.index() >= rows.end());
        (is_bounded || is_cut).then(|| Cap { notice: shorten(&said, 140), rows: bound.filter(|_| is_bounded) })
    })
}
