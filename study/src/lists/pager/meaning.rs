//! What a control says that it does, by its words, its arrow or its class.

use super::numbers::{is_same_document, page_in};
use crate::Node;
use crate::lists::facts::Facts;
use crate::lists::words::{Vocabulary, identifier_words, name_words, plain};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Meaning {
    Next,
    Previous,
    First,
    Last,
    More,
    /// Older entries: the next page of a blog, or what lies above in a chat.
    Older,
    /// A double arrow or an ellipsis: the next page, the next block of pages, or the last page.
    Onward,
    Page(u32),
    /// A page named by its rows, as "11–20".
    Span(u32, u32),
    /// An icon with no name at all.
    Blank,
}

/// How the meaning is known.
#[derive(Clone, Copy, PartialEq, PartialOrd, Debug)]
pub enum Basis {
    Sign,
    Name,
    Words,
}

static NEXT: Vocabulary = Vocabulary::new(
    "next|forward|weiter|nächste|nächster|vor|vorwärts|suivant|suivante|suivants|suiv|siguiente|siguientes|sig|próxima|próximo|proxima|\
     proximo|seguinte|avançar|successiva|successivo|successivi|succ|avanti|prossima|prossimo|volgende|verder|nästa|neste|næste|seuraava|\
     następna|następny|następne|dalej|další|ďalšia|ďalej|naslednja|sljedeća|következő|următoarea|următor|înainte|sonraki|ileri|\
     следующая|следующие|след|далее|дальше|вперед|вперёд|наступна|далі|следваща|επόμενη|επόμενο|הבא|التالي|التالية|بعدی|بعد|\
     अगला|berikutnya|selanjutnya|seterusnya|tiếp|tiếp theo|sau|ถัดไป|下一页|下一頁|下页|下頁|后页|后一页|次|次へ|つぎへ|다음",
);
static PREVIOUS: Vocabulary = Vocabulary::new(
    "previous|prev|back|newer|zurück|vorherige|neuere|précédent|précédente|anterior|anteriores|precedente|indietro|vorige|föregående|\
     forrige|edellinen|poprzednia|předchozí|előző|önceki|предыдущая|пред|назад|попередня|προηγούμενη|הקודם|السابق|قبلی|sebelumnya|\
     trước|ก่อนหน้า|上一页|上一頁|上页|前页|前|前へ|이전",
);
static FIRST: Vocabulary = Vocabulary::new(
    "first|erste|première|premier|primera|primeira|prima|eerste|första|pierwsza|первая|в начало|首页|第一页|最初|先頭|처음",
);
static LAST: Vocabulary = Vocabulary::new(
    "last|end|letzte|ende|dernière|dernier|fin|última|último|ultima|laatste|sista|ostatnia|последняя|в конец|尾页|末页|最后一页|最後|마지막",
);
static OLDER: Vocabulary =
    Vocabulary::new("older|earlier|ältere|plus anciens|anciens|antiguas|antigas|oudere|starsze|ранее|更早|以前|過去");
static MORE: Vocabulary = Vocabulary::new(
    "more|mehr|weitere|plus|más|mas|mais|altri|altro|di più|meer|fler|flere|mer|lisää|więcej|více|több|daha fazla|ещё|еще|больше|більше|\
     περισσότερα|עוד|المزيد|lebih banyak|lainnya|thêm|เพิ่มเติม|更多|もっと|さらに|더 보기|더보기",
);
/// Words that may stand around the telling one without making it about something else.
static NEUTRAL: Vocabulary = Vocabulary::new(
    "go|goto|to|the|page|pages|of|set|results|result|items|entries|posts|articles|products|records|rows|stories|listings|jobs|topics|\
     threads|messages|comments|reviews|load|show|see|view|display|get|fetch|button|link|arrow|icon|chevron|right|left|navigate|keyboard|\
     pagination|seite|zur|ergebnisse|beiträge|einträge|artikel|produkte|laden|anzeigen|zeigen|la|à|aller|de|d|résultats|produits|voir|\
     afficher|charger|en|página|pagina|ir|a|para|resultados|entradas|productos|ver|cargar|mostrar|carregar|alla|vai|risultati|carica|mostra|\
     naar|toon|laad|tonen|sida|side|visa|vis|ladda|sivu|näytä|strona|pokaż|załaduj|stránka|strana|načíst|oldal|sayfa|göster|yükle|страница|\
     показать|загрузить|сторінка|σελίδα|الصفحة|عرض|تحميل|صفحه|עמוד|הדף|טען|halaman|muat|trang|xem|หน้า|加载|查看|显示|点击|載入|の|ページ|へ|件|を|\
     見る|みる|表示|読み込む|する|페이지",
);
static LOAD_VERBS: Vocabulary = Vocabulary::new("load|show|fetch|display|view|see");

fn by_words(text: &str) -> Option<Meaning> {
    let text = plain(text);
    let text: String = text.chars().map(|character| if character.is_ascii_digit() { ' ' } else { character }).collect();
    let text = plain(&text);
    let kinds = [
        (&NEXT, Meaning::Next),
        (&OLDER, Meaning::Older),
        (&PREVIOUS, Meaning::Previous),
        (&FIRST, Meaning::First),
        (&LAST, Meaning::Last),
        (&MORE, Meaning::More),
    ];
    let (mut rest, mut meaning, loads) = (text.as_str(), None, LOAD_VERBS.starts(&text));
    while !rest.is_empty() {
        let told = kinds
            .iter()
            .filter_map(|(words, meaning)| Some((words.rest_after(rest)?, *meaning)))
            .min_by_key(|(rest, _)| rest.len());
        match (told, NEUTRAL.rest_after(rest)) {
            (Some((after, own)), _) if meaning.is_none() || meaning == Some(own) => {
                (rest, meaning) = (after, Some(own))
            }
            (_, Some(after)) => rest = after,
            // "Load more repositories" may name anything; "Next article" and "More about us" are other matters.
            _ if loads
                && matches!(meaning, Some(Meaning::More | Meaning::Older))
                && !rest.contains(' ')
                && !matches!(rest, "filters" | "options" | "details") =>
            {
                break;
            }
            _ => return None,
        }
    }
    match meaning {
        Some(Meaning::Next) if text.starts_with("load") || text.starts_with("show") => Some(Meaning::More),
        Some(Meaning::Previous) if loads && text.contains("prev") => Some(Meaning::Older),
        other => other,
    }
}

pub fn is_more_label(text: &str) -> bool {
    text.contains(' ') && by_words(text) == Some(Meaning::More)
}

fn by_sign(text: &str) -> Option<Meaning> {
    let sign: String =
        text.chars().filter(|&character| !character.is_whitespace() && !"[]()\u{fe0f}".contains(character)).collect();
    match sign.as_str() {
        ">" | "›" | "→" | "❯" | "⟩" | "〉" | "＞" | "▶" | "►" | "▸" | "➔" | "➜" | "➡" | "⇒" | "->" => {
            Some(Meaning::Next)
        }
        "<" | "‹" | "←" | "❮" | "⟨" | "〈" | "＜" | "◀" | "◄" | "◂" | "⇐" | "<-" => {
            Some(Meaning::Previous)
        }
        "»" | ">>" | "››" | "≫" | "…" | "..." | "•••" => Some(Meaning::Onward),
        ">|" | "»|" | ">>|" | "⇥" | "⏭" => Some(Meaning::Last),
        "|<" | "|«" | "|<<" | "⇤" | "⏮" => Some(Meaning::First),
        "«" | "<<" => Some(Meaning::Previous),
        _ => None,
    }
}

/// "7", "[7]", "Page 7", or "第7页".
fn page_number(text: &str) -> Option<u32> {
    let words = plain(&text.replace(',', ""));
    let digits = words.trim_matches(|character: char| !character.is_numeric());
    let rest = words.replacen(digits, " ", 1);
    let is_bare = rest.split(' ').all(|word| {
        matches!(word, "" | "page" | "seite" | "página" | "pagina" | "current" | "go" | "to" | "第" | "页")
    });
    let digit = |character: char| {
        [0x30, 0x660, 0x6f0, 0xff10]
            .iter()
            .find_map(|zero| (character as u32).checked_sub(*zero).filter(|&digit| digit < 10))
    };
    let number =
        digits.chars().try_fold(0u32, |number, character| number.checked_mul(10)?.checked_add(digit(character)?))?;
    (is_bare && number > 0 && !text.contains(['$', '€', '£', '%', '+', '★', '/'])).then_some(number)
}

pub fn by_figures(text: &str) -> Option<Meaning> {
    let span = || {
        let (from, to) = text.split_once(['-', '–'])?;
        Some(Meaning::Span(from.trim().parse().ok()?, to.trim().parse().ok()?))
    };
    page_number(text).map(Meaning::Page).or_else(span)
}

fn by_name(node: Node) -> Option<(Meaning, Basis)> {
    let wrapper = node.parent().filter(|parent| parent.child_elements().nth(1).is_none());
    let nodes = node.subtree().take(8).chain(wrapper).filter(|node| node.is_element());
    let mut words = Vec::new();
    for node in nodes {
        words.extend(name_words(node));
        let source = ["src", "data-icon", "name", "icon"]
            .into_iter()
            .chain((node.tag() == "use").then_some("href"))
            .find_map(|name| node.attribute(name));
        words.extend(source.and_then(|source| source.rsplit(['/', '#']).next()).into_iter().flat_map(identifier_words));
    }
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_arrow = has(&["arrow", "chevron", "angle", "caret", "chevrons", "angles"]);
    let is_double = has(&["double", "chevrons", "angles", "jump"]);
    Some(match () {
        () if has(&["prev", "previous"]) && !has(&["next"]) => (Meaning::Previous, Basis::Name),
        () if has(&["next", "nextpage", "pagenext", "nextpostslink", "forward"]) && !has(&["prev", "previous"]) => {
            (if is_double { Meaning::Onward } else { Meaning::Next }, Basis::Name)
        }
        () if has(&["last"]) => (Meaning::Last, Basis::Name),
        () if has(&["first"]) => (Meaning::First, Basis::Name),
        () if has(&["loadmore"]) || (has(&["load"]) && has(&["more"])) => (Meaning::More, Basis::Name),
        () if is_arrow && has(&["right"]) => (if is_double { Meaning::Onward } else { Meaning::Next }, Basis::Sign),
        () if is_arrow && has(&["left"]) => (Meaning::Previous, Basis::Sign),
        () => return None,
    })
}

/// A short link to the following page is "next", in whatever language or picture it says so.
fn by_address(facts: &Facts, node: Node) -> Option<(Meaning, Basis)> {
    let (here, address) = (&node.frame().url, node.attribute("href")?);
    let follows = page_in(address)? == page_in(here).unwrap_or(1).checked_add(1)?;
    (follows && facts.mass(node).text <= 24 && is_same_document(here, address)).then_some((Meaning::Next, Basis::Name))
}

pub fn of(facts: &Facts, node: Node) -> Option<(Meaning, Basis)> {
    let text = if node.tag() == "input" { node.attribute("value").unwrap_or_default().to_owned() } else { node.text() };
    let names = || {
        node.subtree().take(8).flat_map(|inner| {
            let unseen = inner
                .content()
                .filter(|_| !inner.is_visible() || inner.parent().is_some_and(|parent| parent.tag() == "title"));
            ["aria-label", "title", "alt"].into_iter().filter_map(move |name| inner.attribute(name)).chain(unseen)
        })
    };
    let related =
        |word: &str| node.attribute("rel").is_some_and(|rel| rel.split(' ').any(|own| own.eq_ignore_ascii_case(word)));
    if let Some(meaning) = by_figures(&text) {
        return Some((meaning, Basis::Words));
    }
    let is_wordless = !text.contains(char::is_alphanumeric);
    let is_short = facts.mass(node).text <= 16;
    let worded = by_words(&text)
        .or_else(|| names().filter(|name| name.len() < 60 && (is_wordless || is_short)).find_map(by_words));
    if related("next") && worded != Some(Meaning::More) && (worded.is_some() || is_short) {
        return Some((Meaning::Next, Basis::Words));
    }
    let named = || {
        by_name(node).filter(|&(meaning, basis)| {
            is_wordless
                || (basis == Basis::Name
                    && (meaning == Meaning::More || (meaning == Meaning::Next && !text.contains(' '))))
        })
    };
    let blank = || {
        (node.tag() == "button" && text.is_empty() && names().next().is_none()).then_some((Meaning::Blank, Basis::Sign))
    };
    let signed = by_sign(&text).map(|meaning| (meaning, Basis::Sign));
    worded
        .map(|meaning| (meaning, Basis::Words))
        .or_else(|| named().filter(|&(_, basis)| basis == Basis::Name))
        .or(signed)
        .or_else(named)
        .or_else(blank)
        .or_else(|| by_address(facts, node))
}
