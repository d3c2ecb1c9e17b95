//! What the words of a control say that it does.

use super::meaning::Meaning;
use crate::text::words::{Vocabulary, is_unspaced, plain};

static NEXT: Vocabulary = Vocabulary::new(
    "next|forward|weiter|nächste|nächster|vor|vorwärts|suivant|suivante|suivants|suiv|siguiente|siguientes|sig|próxima|próximo|proxima|\
     proximo|seguinte|avançar|successiva|successivo|successivi|succ|avanti|prossima|prossimo|volgende|verder|nästa|neste|næste|seuraava|\
     następna|następny|następne|dalej|další|ďalšia|ďalej|naslednja|sljedeća|következő|următoarea|următor|înainte|sonraki|ileri|\
     следующая|следующие|след|далее|дальше|вперед|вперёд|наступна|далі|следваща|επόμενη|επόμενο|הבא|التالي|التالية|بعدی|بعد|\
     अगला|berikutnya|selanjutnya|seterusnya|tiếp|tiếp theo|sau|ถัดไป|下一页|下一頁|下页|下頁|后页|后一页|次|次へ|つぎへ|다음|\
     nächsten|weiterblättern|следующий|следующее|التالى|kế|kế tiếp|sledeća|kitas|järgmine|nākamā|напред|següent|अगले|后一頁|後頁|下一组",
);
static PREVIOUS: Vocabulary = Vocabulary::new(
    "previous|prev|back|newer|zurück|vorherige|neuere|précédent|précédente|anterior|anteriores|precedente|indietro|vorige|föregående|\
     forrige|edellinen|poprzednia|předchozí|előző|önceki|предыдущая|пред|назад|\
     предыдущие|vorherigen|vorheriger|précédents|попередня|προηγούμενη|הקודם|السابق|قبلی|sebelumnya|\
     trước|ก่อนหน้า|上一页|上一頁|上页|前页|前|前へ|이전",
);
static FIRST: Vocabulary = Vocabulary::new(
    "first|erste|première|premier|primera|primeira|prima|eerste|första|pierwsza|первая|в начало|首页|第一页|最初|先頭|처음",
);
static LAST: Vocabulary = Vocabulary::new(
    "last|end|letzte|ende|dernière|dernier|fin|última|último|ultima|laatste|sista|ostatnia|последняя|в конец|尾页|末页|最后一页|最後|마지막",
);
static OLDER: Vocabulary = Vocabulary::new(
    "older|earlier|ältere|plus anciens|anciens|antiguas|más antiguas|antigas|mais antigas|post più vecchi|meno recenti|oudere|äldre|\
     starsze|ранее|старые|предыдущие записи|更早|较早|以前|過去|古い",
);
static MORE: Vocabulary = Vocabulary::new(
    "more|mehr|weitere|plus|más|mas|mais|altri|altro|di più|meer|fler|flere|mer|lisää|więcej|více|több|daha fazla|ещё|еще|больше|більше|\
     περισσότερα|עוד|المزيد|lebih banyak|lainnya|thêm|เพิ่มเติม|更多|もっと|続きを見る|さらに|더 보기|더보기",
);
/// Words that may stand around the telling one without making it about something else.
static NEUTRAL: Vocabulary = Vocabulary::new(
    "go|goto|to|the|page|pages|of|set|results|result|items|entries|posts|articles|products|records|rows|stories|listings|jobs|topics|\
     threads|messages|comments|reviews|load|show|see|view|display|get|fetch|button|link|arrow|icon|chevron|right|left|navigate|keyboard|\
     pagination|seite|zur|ergebnisse|beiträge|einträge|artikel|produkte|laden|anzeigen|zeigen|la|à|aller|de|d|résultats|produits|voir|\
     afficher|charger|en|página|pagina|ir|a|para|resultados|entradas|productos|ver|cargar|mostrar|carregar|alla|vai|risultati|carica|mostra|\
     naar|toon|laad|tonen|sida|side|visa|vis|ladda|sivu|näytä|strona|pokaż|załaduj|stránka|strana|načíst|oldal|sayfa|göster|yükle|страница|\
     показать|загрузить|сторінка|σελίδα|الصفحة|عرض|تحميل|صفحه|עמוד|הדף|טען|halaman|muat|trang|xem|หน้า|加载|查看|显示|点击|載入|の|ページ|へ|件|を|\
     見る|みる|表示|読み込む|する|페이지|進む|結果|的|개|eine|blättern|treffer|search|matches|पेज|पृष्ठ|לעמוד|страницу|на",
);
/// Nouns that name the rows in "More news", and one other page in "Next news".
static ENTRIES: Vocabulary = Vocabulary::new(
    "news|記事|投稿|文章|글|записи|berichten|wpisy|postagens|publicaciones|articoli|inlägg|nachrichten",
);
static LOAD_VERBS: Vocabulary =
    Vocabulary::new("load|fetch|laden|charger|cargar|carregar|carica|laad|ladda|załaduj|загрузить|加载|載入|読み込む");
static SHOW_VERBS: Vocabulary = Vocabulary::new(
    "show|display|view|see|anzeigen|zeigen|afficher|voir|ver|mostrar|mostra|toon|visa|pokaż|показать|查看|显示|表示|見る|더보기|더 보기",
);
/// What there may be more of, or a next one of, that is not the list.
static OTHER_THINGS: Vocabulary = Vocabulary::new(
    "filters|filter|filtres|filtros|filtri|фильтры|фильтров|options|optionen|opciones|details|détails|detalles|info|information|\
     informationen|información|infos|about|über|text|description|days|hours|\
     minutes|weeks|months|years|tage|jours|días|詳細|详情|条件|筛选|日|天|필터",
);

/// A filter shows more of these, but only a list of them loads more.
static FACETS: Vocabulary = Vocabulary::new("categories|kategorien|brands|tags|colors|colours|sizes");

pub fn by_words(caption: &str) -> Option<Meaning> {
    const UNKNOWN_WORD: usize = 4;
    // "下一页(N)" names its access key.
    let caption = caption.strip_suffix("(N)").unwrap_or(caption);
    let text = plain(&caption.replace(|character: char| character.is_ascii_digit(), " "));
    let kinds = [
        (&NEXT, Meaning::Next),
        (&OLDER, Meaning::Older),
        (&PREVIOUS, Meaning::Previous),
        (&FIRST, Meaning::First),
        (&LAST, Meaning::Last),
        (&MORE, Meaning::More),
    ];
    let (mut rest, mut meaning, mut unknown, mut names_entries) = (text.as_str(), None, 0, false);
    while let Some(first) = rest.chars().next() {
        let told = kinds
            .iter()
            .filter_map(|(words, meaning)| Some((words.rest_after(rest)?, *meaning)))
            .min_by_key(|(rest, _)| rest.len());
        match (told, NEUTRAL.rest_after(rest)) {
            (Some((after, own)), _) if meaning.is_none() || meaning == Some(own) => {
                (rest, meaning) = (after, Some(own))
            }
            (_, Some(after)) => rest = after,
            _ if ENTRIES.starts(rest) => (rest, names_entries) = (ENTRIES.rest_after(rest)?, true),
            _ if unknown >= 2 * UNKNOWN_WORD => return None,
            _ if is_unspaced(first) => (rest, unknown) = (rest[first.len_utf8()..].trim_start(), unknown + 1),
            _ => (rest, unknown) = (rest.split_once(' ').map_or("", |(_, after)| after), unknown + UNKNOWN_WORD),
        }
    }
    let meaning = meaning?;
    let is_counted = caption
        .split(|character: char| !character.is_ascii_digit())
        .any(|number| number.parse::<u32>().is_ok_and(|count| (10..=500).contains(&count) && count.is_multiple_of(5)));
    // "Load more repositories" and "Next 50 firms" may name anything; "Next article" is another matter.
    let allowed = match meaning {
        Meaning::More | Meaning::Older if LOAD_VERBS.occurs_in(&text) => 2 * UNKNOWN_WORD,
        Meaning::More | Meaning::Older if SHOW_VERBS.occurs_in(&text) => UNKNOWN_WORD,
        Meaning::More | Meaning::Older => 0,
        Meaning::Next | Meaning::Previous if is_counted && NEXT.starts(&text) => UNKNOWN_WORD,
        _ if names_entries && !is_counted => return None,
        _ => 0,
    };
    // German has one word for "article" and "articles".
    let is_other = OTHER_THINGS.occurs_in(&text) || (FACETS.occurs_in(&text) && !LOAD_VERBS.occurs_in(&text));
    if unknown > allowed || (unknown > 0 && is_other) || text.ends_with("er artikel") {
        return None;
    }
    let shows = ["load", "show", "fetch", "display", "view", "see"].iter().any(|verb| text.starts_with(verb));
    Some(match meaning {
        Meaning::Next if text.starts_with("load") || text.starts_with("show") => Meaning::More,
        Meaning::Previous if shows && text.contains("prev") => Meaning::Older,
        other => other,
    })
}

pub fn is_more_label(text: &str) -> bool {
    text.contains(' ') && by_words(text) == Some(Meaning::More)
}
