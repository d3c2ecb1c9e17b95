//! Reads lines such as "Showing 1–20 of 233" and "Page 2 of 12".

use crate::Node;
use crate::dom::facts::Facts;
use crate::page::Flags;
use crate::text::notices::speaks_of_finding;
use crate::text::words::{Vocabulary, is_unspaced};
use crate::values::{is_currency_sign, looks_like_money};

static OF: Vocabulary = Vocabulary::new(
    "of|out of|of a total of|von|von insgesamt|sur|de|de un total de|di|su|van|av|af|z|ze|из|з|من|מתוך|dari|/|of total",
);
static TO: Vocabulary = Vocabulary::new("-|–|—|~|～|〜|to|through|bis|à|a|al|tot|till|til|do|по|до");
static PAGES: Vocabulary = Vocabulary::new(
    "page|pages|seite|seiten|página|páginas|pagina|pagine|sida|side|sivu|strona|strana|stránka|oldal|sayfa|halaman|страница|сторінка|стр|页|頁|ページ|step|slide|photo|image",
);
static RESULTS: Vocabulary = Vocabulary::new(
    "results|result|items|entries|records|rows|matches|hits|products|listings|ergebnisse|treffer|einträge|artikel|produkte|résultats|\
     produits|éléments|resultados|productos|produtos|registros|itens|risultati|prodotti|resultaten|producten|resultat|träffar|wyników|\
     produktów|výsledků|sonuç|результатов|результата|товара|товаров|записей|نتيجة|נמצאו|件|条|條|个结果|개|건",
);
static TOTAL: Vocabulary = Vocabulary::new("total|found|insgesamt|gesamt|totale|totaal|всего|найдено|共|全|총");
static VAGUE: Vocabulary = Vocabulary::new(
    "about|over|approximately|around|than|top|first|last|per|up|max|show|next|load|cart|basket|bag|selected|ungefähr|etwa|über|environ|\
     aproximadamente|circa|около|примерно|约|約|每页|+|more|new|left|remaining|viewed",
);
static ROUGHLY: Vocabulary = Vocabulary::new(
    "about|approximately|around|roughly|ungefähr|etwa|rund|environ|aproximadamente|unos|circa|ongeveer|około|около|примерно",
);
static SHOWING: Vocabulary = Vocabulary::new(
    "showing|displaying|viewing|viewed|seen|loaded|zeige|gesehen|affichage|mostrando|exibindo|показано",
);
/// Words by which a number is the size of a page.
static PAGE_SIZES: Vocabulary = Vocabulary::new(
    "page|seite|página|pág|pagina|sida|side|sivu|stronie|stronę|stránku|stránce|oldalanként|sayfa|sayfada|странице|страницу|сторінці|\
     صفحة|الصفحة|halaman|trang|每页|每頁|/页|/頁|ページ|페이지|表示|显示|顯示|씩|보기|anzeigen|limit|at a time",
);
static SIZE_VERBS: Vocabulary = Vocabulary::new(
    "display|view|list|zeige|anzeige|mostrar|ver|exibir|afficher|mostra|visualizza|toon|visa|pokaż|показать|показывать|по",
);
/// What else a page counts beside its rows.
static OTHER_COUNTS: Vocabulary = Vocabulary::new(
    "pages|online|views|visits|visitors|votes|likes|wishlist|warenkorb|panier|carrito|carrello|корзине|корзина|страниц|カート|レビュー|口コミ|\
     コメント|购物车|评论|评价|장바구니|리뷰|댓글",
);
static PREPOSITIONS: Vocabulary = Vocabulary::new("on|of|for|in|with|to|from|at|by|buy|any|ab|dès|desde");

#[derive(PartialEq)]
enum Token {
    Number(u64),
    Word(String),
}

/// Words, signs and numbers. A separator followed by exactly three digits stays inside its number.
fn tokens(text: &str) -> Vec<Token> {
    let characters: Vec<_> = text.to_lowercase().chars().collect();
    let digits_at = |at: usize| characters.iter().skip(at).take_while(|character| character.is_ascii_digit()).count();
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(&character) = characters.get(at) {
        let start = at;
        at += 1;
        if character.is_ascii_digit() {
            at += digits_at(at);
            let may_group = at - start <= 3;
            while may_group && characters.get(at).is_some_and(|mark| ",.' ’".contains(*mark)) && digits_at(at + 1) == 3
            {
                at += 4;
            }
            let digits: String = characters[start..at].iter().filter(|character| character.is_ascii_digit()).collect();
            tokens.push(digits.parse().map_or(Token::Word(digits), Token::Number));
        } else if !character.is_whitespace() && !":：(),，".contains(character) {
            let is_letter = |character: char| character.is_alphabetic() && !is_unspaced(character);
            while is_letter(character) && characters.get(at).is_some_and(|&next| is_letter(next)) {
                at += 1;
            }
            tokens.push(Token::Word(characters[start..at].iter().collect()));
        }
    }
    tokens
}

/// The numbers of a line, with the words before each and after the last.
fn phrases(text: &str) -> (Vec<u64>, Vec<String>) {
    let (mut numbers, mut words) = (Vec::new(), vec![String::new()]);
    for token in tokens(text) {
        match (token, words.last_mut()) {
            (Token::Word(word), Some(last)) => {
                last.extend([if last.is_empty() || word.starts_with(is_unspaced) { "" } else { " " }, &word])
            }
            (Token::Number(number), _) => {
                numbers.push(number);
                words.push(String::new());
            }
            _ => {}
        }
    }
    (numbers, words)
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
pub enum Strength {
    /// By its place alone.
    Bare,
    /// "1,000+ results", or "1–20 of over 1,000 results".
    Floor,
    /// "233 widgets".
    AnyNoun,
    /// "233 results", "Total: 233".
    Counted,
    /// "1–20 of 233", which the rows shown bear out.
    Range,
}

/// The total that a line claims for a list of which `shown` rows are on the page.
pub fn claim(text: &str, shown: u64) -> Option<(Strength, u64)> {
    let (numbers, words) = phrases(text);
    let last_word = |at: usize| words[at].rsplit(' ').next().unwrap_or_default();
    let is_of = |at: usize| OF.has(&words[at]) || (words[at].split(' ').count() == 2 && OF.has(last_word(at)));
    let claims = numbers.iter().enumerate().filter_map(|(at, &total)| {
        let (before, after) = (&words[at], &words[at + 1]);
        let is_floor = after.strip_prefix('+').is_some_and(|rest| RESULTS.starts(rest.trim_start()))
            || (matches!(before.as_str(), "of over" | "of more than") && RESULTS.starts(after));
        if is_floor {
            return (total > shown).then_some((Strength::Floor, total));
        }
        let is_vague = VAGUE.has(last_word(at))
            || VAGUE.starts(after)
            || after
                .split(' ')
                .take(5)
                .any(|word| matches!(word, "per" | "pro" | "par" | "or" | "selected" | "cart" | "basket"))
            || after.contains("/页")
            || after.contains("ずつ");
        let is_decimal = (before == "." && at > 0) || (after == "." && at + 1 < numbers.len());
        if is_vague || is_decimal || PAGES.starts(after) && !(at > 0 && is_of(at)) || total < shown.min(2) {
            return None;
        }
        if at >= 2 && is_of(at) && TO.has(&words[at - 1]) {
            let (from, to) = (numbers[at - 2], numbers[at - 1]);
            let is_sound = from <= to
                && to <= total
                && !PAGES.has(last_word(at - 2))
                && (!PAGES.has(after) || at + 1 < numbers.len());
            let is_borne_out = to.saturating_sub(from).saturating_add(1).abs_diff(shown) <= 1 + shown / 5;
            return is_sound.then_some((if is_borne_out { Strength::Range } else { Strength::AnyNoun }, total));
        }
        if at >= 1 && is_of(at) {
            let is_of_rows = numbers[at - 1] <= total && !PAGES.has(last_word(at - 1)) && !PAGES.starts(after);
            let is_noun = RESULTS.starts(after) || RESULTS.starts(before);
            let is_borne_out = numbers[at - 1] == shown
                && shown > 1
                && (is_noun
                    || SHOWING.occurs_in(&words[at - 1])
                    || (after.ends_with('s') && !after.contains(' ') && after != "stars"));
            let strength = if is_borne_out { Strength::Range } else { Strength::Counted };
            return (is_of_rows && (is_borne_out || (is_noun && numbers[at - 1] > 1))).then_some((strength, total));
        }
        let is_range = TO.has(before) && at > 0 || (TO.has(after) || is_of(at + 1)) && at + 1 < numbers.len();
        let second = after.split_once(' ').map_or("", |(_, rest)| rest);
        let is_counted = RESULTS.starts(after)
            || RESULTS.starts(second)
            || TOTAL.starts(second)
            || (numbers.len() == 1 && !after.is_empty() && is_found(before, after))
            || ((TOTAL.occurs_in(before) || RESULTS.has(before)) && after.is_empty())
            || (TOTAL.has(last_word(at)) && after.ends_with('s'));
        let is_noun =
            numbers.len() == 1 && before.is_empty() && !after.contains(' ') && after.len() > 3 && after.ends_with('s');
        // In "233 results Page 1 of 24", the last word is of the next number.
        let own = after.strip_suffix(" page").filter(|_| at + 1 < numbers.len()).unwrap_or(after);
        let is_size = PAGE_SIZES.occurs_in(before) || PAGE_SIZES.occurs_in(own) || SIZE_VERBS.has(last_word(at));
        let is_called_total = TOTAL.has(last_word(at)) || before.ends_with(['共', '全', '총']);
        if !is_called_total && (is_size || OTHER_COUNTS.occurs_in(before) || OTHER_COUNTS.occurs_in(after)) {
            return None;
        }
        // As in "Results 2015".
        let is_year =
            (1990..2100).contains(&total) && after.is_empty() && RESULTS.has(before) && !text.contains([':', '(']);
        let is_other = is_year
            || before.ends_with(['$', '€', '£'])
            || (PREPOSITIONS.has(last_word(at)) && !TOTAL.occurs_in(before))
            || matches!(last_word(at), "showing" | "displaying") && !after.contains("total");
        (!is_range && !is_other && total >= shown && (is_counted || is_noun))
            .then_some((if is_counted { Strength::Counted } else { Strength::AnyNoun }, total))
    });
    let by_shape = range_by_shape(text, shown).map(|(_, total)| (Strength::Range, total));
    claims.chain(by_shape).reduce(|best, other| if other.0 > best.0 { other } else { best })
}

/// Whatever is counted, as in "Znaleziono 12 łodzi" and "12 boats match your search".
fn is_found(before: &str, after: &str) -> bool {
    let verb = after.split(' ').skip(1).take(2).chain(before.rsplit(' ').take(1));
    speaks_of_finding(&verb.collect::<Vec<_>>().join(" "))
}

/// The first row and the total of a range in any language: two numbers with a dash between them that span the rows
/// shown, and a third that a few words join to them, on either side.
fn range_by_shape(text: &str, shown: u64) -> Option<(u64, u64)> {
    let (numbers, words) = phrases(text);
    let is_dash = |at: usize| matches!(words[at].as_str(), "-" | "–" | "—" | "~" | "～" | "〜");
    let (from, to, total, link) = match numbers[..] {
        [from, to, total] if is_dash(1) => (from, to, total, &words[2]),
        [total, from, to] if is_dash(2) => (from, to, total, &words[1]),
        _ => return None,
    };
    let span = to.checked_sub(from)?.saturating_add(1);
    // Rows that are pinned, or that came twice, stand on the page besides.
    let is_borne_out = span >= 3 && span <= shown && shown - span <= 1 + shown / 4;
    let is_a_page = from > 0 && ((from - 1) % span == 0 || to == total) && to <= total;
    let is_link = link.contains(char::is_alphabetic) && link.chars().count() <= 24;
    // Known words would have told of a total, so these say that it is something else.
    let is_of_something_else = words.iter().any(|own| {
        [&PAGES, &VAGUE, &OTHER_COUNTS].iter().any(|known| known.occurs_in(own))
            || own.contains(['$', '€', '£', '%', '+'])
    });
    let is_year = (1990..2100).contains(&total);
    (is_borne_out && is_a_page && is_link && !is_of_something_else && !is_year).then_some((from, total))
}

/// The number of a line that counts something in unknown words, as "120 ilmoitusta" and "Viestejä: 120" do.
pub fn bare_count(text: &str) -> Option<u64> {
    /// Smaller numbers are as often days and hours.
    const LEAST: u64 = 32;
    let (numbers, words) = phrases(text);
    let (&[count], [before, after]) = (&numbers[..], &words[..]) else { return None };
    let noun = after.split(' ').next().unwrap_or_default();
    // A shorter word is a unit.
    let is_noun = noun.starts_with(is_unspaced) || (noun.chars().count() > 3 && noun.starts_with(char::is_alphabetic));
    let is_shaped = if after.is_empty() { text.contains([':', '：']) } else { is_noun };
    let is_brief = before.split(' ').count() <= 2 && after.split(' ').count() <= 4;
    let is_of_something_else = words.iter().any(|own| {
        [&PAGES, &PAGE_SIZES, &SIZE_VERBS, &VAGUE, &ROUGHLY, &OTHER_COUNTS].iter().any(|known| known.occurs_in(own))
            || own.contains(|sign| is_currency_sign(sign) || "%+#".contains(sign))
    });
    let is_plain = !is_of_something_else && !PREPOSITIONS.occurs_in(before) && !looks_like_money(text);
    (is_shaped && is_brief && is_plain && count >= LEAST && !(1900..2100).contains(&count)).then_some(count)
}

/// The 30 of "11–20 of 30", whatever rows are shown.
pub fn range_total(text: &str) -> Option<u64> {
    let (numbers, words) = phrases(text);
    let at = (1..numbers.len()).find(|&at| TO.has(&words[at]))?;
    let (strength, total) = claim(text, numbers[at].checked_sub(numbers[at - 1])?.saturating_add(1))?;
    (strength == Strength::Range).then_some(total)
}

/// The 11 of "11–20 of 30".
pub fn range_start(text: &str, shown: u64) -> Option<u64> {
    let (numbers, words) = phrases(text);
    (2..numbers.len())
        .find(|&at| TO.has(&words[at - 1]) && numbers[at - 2] <= numbers[at - 1])
        .map(|at| numbers[at - 2])
        .or_else(|| range_by_shape(text, shown).map(|(from, _)| from))
}

/// The number of "about 48,000 results".
pub fn estimate(text: &str) -> Option<u64> {
    let is_rough = |before: &str| {
        ROUGHLY.has(before.rsplit(' ').next().unwrap_or_default()) || before.ends_with(['约', '約', '약'])
    };
    number_after(text, |before, after| {
        is_rough(before) && (RESULTS.starts(after) || after.starts_with(['个', '項', '项']))
    })
}

/// The first number whose neighbouring words pass a test.
pub fn number_after(text: &str, test: impl Fn(&str, &str) -> bool) -> Option<u64> {
    let (numbers, words) = phrases(text);
    numbers.into_iter().zip(words.windows(2)).find(|(_, around)| test(&around[0], &around[1])).map(|(number, _)| number)
}

/// Where a line says that the page stands.
#[derive(Clone, Copy)]
pub struct Position {
    /// The page and the last page, if it counts pages and not rows.
    pub pages: Option<(u32, u32)>,
    pub is_first: bool,
}

pub fn position(text: &str) -> Option<Position> {
    let (numbers, words) = phrases(text);
    let of = (1..numbers.len()).find(|&at| OF.has(&words[at]))?;
    let (place, total) = (u32::try_from(numbers[of - 1]).ok()?, u32::try_from(numbers[of]).ok()?);
    if of >= 2 && TO.has(&words[of - 1]) {
        return Some(Position { pages: None, is_first: numbers[of - 2] <= 1 });
    }
    let is_of_pages = PAGES.occurs_in(&words[of - 1])
        || PAGES.starts(&words[of + 1])
        || (numbers.len() == 2 && words[0].is_empty() && words[2].is_empty());
    (is_of_pages && (1..=total).contains(&place))
        .then_some(Position { pages: Some((place, total)), is_first: place == 1 })
}

/// The short lines with a figure in them that some nodes are part of, each with its first such node.
pub fn lines<'p>(facts: &Facts<'p>, nodes: &mut dyn Iterator<Item = Node<'p>>) -> Vec<(Node<'p>, Node<'p>)> {
    let mut lines: Vec<(Node, Node)> = Vec::new();
    for node in nodes.filter(|node| {
        node.content()
            .is_some_and(|text| text.len() < 200 && text.contains(|character: char| character.is_ascii_digit()))
    }) {
        if lines.last().is_none_or(|(line, _)| !line.contains(node)) {
            lines.push((line_of(facts, node), node));
        }
    }
    lines
}

/// The sentence that a text node is part of: it may be split over inline elements, but stops at links.
fn line_of<'p>(facts: &Facts, text: Node<'p>) -> Node<'p> {
    let is_line = |&outer: &Node| {
        let mass = facts.mass(outer);
        mass.text <= 120
            && mass.linked == 0
            && mass.inputs == 0
            && outer
                .child_elements()
                .filter(|&child| child.has(Flags::BLOCK) && facts.mass(child).text > 8)
                .nth(1)
                .is_none()
    };
    let mut line = text;
    for outer in text.ancestors().take(4).take_while(is_line) {
        line = outer;
        if outer.has(Flags::BLOCK) && facts.mass(outer).text > 8 {
            break;
        }
    }
    line
}
