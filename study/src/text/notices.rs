//! What a page says about its list: that it is loading, has ended or has failed.

use super::words::{Vocabulary, has_stem};

static LOADING: Vocabulary = Vocabulary::new(
    "loading|loading more|please wait|fetching|wird geladen|lädt|laden|chargement|cargando|carregando|caricamento|bezig met laden|laddar|\
     ładowanie|načítání|yükleniyor|загрузка|جار التحميل|טוען|加载中|正在加载|載入中|読み込み中|로딩 중|불러오는 중",
);
static LOADED_THINGS: Vocabulary = Vocabulary::new(
    "|more|data|results|items|rows|posts|products|messages|content|en cours|please wait|next page|older messages",
);
static ENDED: Vocabulary = Vocabulary::new(
    "no more|no results|no result|no items|no products|no records|no matching|no matches|no data|no entries|no rows|no posts|nothing found|\
     nothing more|nothing to show|nothing here|end of results|end of list|end of the list|end of feed|reached the end|all caught up|\
     that s all|that s everything|that is all|that is everything|avez tout vu|alles gesehen|visto todo|seen it all|all items loaded|all loaded|did not match any|beginning of the conversation|\
     keine ergebnisse|keine weiteren|keine treffer|aucun résultat|plus de résultats disponibles|fin des résultats|no hay más|sin resultados|\
     no hay resultados|no se encontraron|nenhum resultado|nessun risultato|geen resultaten|brak wyników|ничего не найдено|нет результатов|\
     没有更多|暂无数据|没有找到|見つかりません|これ以上|결과가 없습니다",
);
/// What else a page may have none of, or no more of.
static OTHER_LACKS: Vocabulary = Vocabulary::new(
    "no more than|your cart|your basket|your bag|your shopping|your wishlist|your wish list|to compare",
);
static TROUBLES: Vocabulary = Vocabulary::new(
    "something went wrong|fatal error|uncaught exception|traceback|stack trace|database error|error establishing|an error occurred|an error has occurred|unexpected error|server error|network error|error loading|failed to load|\
     failed to fetch|loading failed|could not load|couldn t load|could not be loaded|unable to load|try again later|please try again|\
     too many requests|rate limit|rate limited|temporarily unavailable|service unavailable|under maintenance|down for maintenance|\
     fehler ist aufgetreten|schiefgelaufen|une erreur est survenue|une erreur s est produite|algo salió mal|se ha producido un error|\
     ocorreu um erro|si è verificato un errore|er ging iets mis|произошла ошибка|加载失败|出错了|エラーが発生|오류가 발생",
);
static RETRIES: Vocabulary =
    Vocabulary::new("retry|try again|erneut versuchen|réessayer|reintentar|повторить|重试|再試行");

pub fn says_loading(text: &str) -> bool {
    LOADING
        .rest_after(text)
        .is_some_and(|rest| LOADED_THINGS.has(rest) || (text.starts_with("loading more") && !rest.contains(' ')))
}

pub fn says_ended(text: &str) -> bool {
    (ENDED.occurs_in(text) && !OTHER_LACKS.occurs_in(text)) || text == "0 results"
}

/// Whether a plain text tells what a search has found, or what matches it.
pub fn speaks_of_finding(text: &str) -> bool {
    static WORDS: Vocabulary = Vocabulary::new(
        "found|match|matches|matched|matching|correspond|correspondent|correspondant|coincide|coinciden|treff|träffar|hittades|hittade",
    );
    const STEMS: &str = "gefunden trouvé encontrad encontró encontram encontrar trovat corrispond gevonden funnet fundet löytyi löytyn \
        znalez znaleź nalez găsit talál bulundu найден нашлось знайден βρέθηκ ditemukan";
    WORDS.occurs_in(text) || has_stem(text, STEMS, usize::MAX)
}

/// Whether a text says, in words of its own, that a search found nothing: it denies, and speaks of finding.
pub fn says_nothing_found(text: &str) -> bool {
    static DENIALS: Vocabulary = Vocabulary::new(
        "none|nothing|kein|keine|keinen|nichts|aucun|aucune|rien|nada|ningún|ninguna|nenhum|nenhuma|nessun|nessuna|nulla|geen|\
         niets|inga|ingen|inget|ei|nic|brak|żadnych|žádné|žádný|niciun|nicio|nincs|ничего|нет|нічого|δεν|tidak ada",
    );
    /// Languages that deny within the verb.
    const DENIED: &str = "bulunama nenalez nenašl";
    static MISHAPS: Vocabulary = Vocabulary::new(
        "error|fehler|erreur|erro|errore|fout|404|server|servidor|serveur|session|sesión|sessão|sitzung|connection|conexión|verbindung|\
         connexion|page|seite|página|pagina|sayfa|sivua|stránka|σελίδα|страница|file|datei|fichier|archivo",
    );
    // Further on, "no" is Portuguese for "in the".
    let denies = text.starts_with("no ") || DENIALS.occurs_in(text);
    ((denies && speaks_of_finding(text)) || has_stem(text, DENIED, usize::MAX))
        && ![&MISHAPS, &OTHER_LACKS, &TROUBLES].iter().any(|words| words.occurs_in(text))
}

/// Whether a plain text is a word about the list, not a row of it.
/// One that `passes_for_row` must say no more than that.
pub fn is_notice(text: &str, passes_for_row: bool) -> bool {
    let is_brief =
        || ENDED.rest_after(text).is_some_and(|rest| LOADED_THINGS.has(rest) || matches!(rest, "found" | "available"));
    says_loading(text)
        || (!passes_for_row && TROUBLES.occurs_in(text))
        || if passes_for_row { is_brief() } else { says_ended(text) }
}

pub fn says_trouble(text: &str) -> bool {
    // "No results. Please try again" is advice on searching.
    (TROUBLES.occurs_in(text) && !says_ended(text)) || RETRIES.has(text)
}
