//! Names for values that the markup does not name: from their wording, their link or their icon.

use crate::Node;
use crate::dom::facts::lineage;
use crate::sorting::Sorting;
use crate::text::words::{Vocabulary, identifier_words, name_words, plain};

static COMPANY_FORMS: Vocabulary = Vocabulary::new("inc|ltd|llc|llp|gmbh|corp|plc|ag|bv|srl|pty|limited");
static STREETS: Vocabulary =
    Vocabulary::new("street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd|way|rue|calle|straße|str");
static JOB_TYPES: Vocabulary = Vocabulary::new(
    "full time|part time|contract|temporary|permanent|internship|freelance|vollzeit|teilzeit|cdi|cdd|正社員",
);
static STOCK: Vocabulary = Vocabulary::new("in stock|out of stock|sold out|auf lager|en stock|в наличии|在庫あり");
static STATES: Vocabulary = Vocabulary::new(
    "open|closed|active|inactive|pending|paid|unpaid|draft|shipped|delivered|cancelled|failed|completed|approved|rejected",
);
static AGO: Vocabulary = Vocabulary::new("vor|il y a|hace|há|fa|geleden|назад|temu|önce|前|전");

fn by_wording(text: &str) -> Option<&'static str> {
    if text.len() > 60 {
        return None;
    }
    let words = plain(text);
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let is_made_of = |marks: &str| text.chars().all(|own| own.is_ascii_digit() || marks.contains(own));
    let is_measured = text.starts_with(|first: char| first.is_ascii_digit());
    let last = words.rsplit(' ').next().unwrap_or_default();
    let unit = last.trim_start_matches(|own: char| own.is_ascii_digit());
    let is_state_code = |code: &str| code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_uppercase());
    Some(match () {
        () if (9..=15).contains(&digits)
            && is_made_of("+()- ")
            && text.contains(['+', '(', '-'])
            && text.len() > 11 =>
        {
            if text.starts_with("97") {
                "isbn"
            } else {
                "phone"
            }
        }
        () if digits == 4 && is_made_of("()") && (words.starts_with("19") || words.starts_with("20")) => "year",
        () if text.ends_with("% off") || (text.starts_with(['-', '−']) && text.ends_with('%')) => "discount",
        () if text.ends_with('%') && is_made_of("+.,% ") => "percent",
        () if is_measured && (words.contains("out of 5") || text.ends_with("/5") || unit == "stars") => "rating",
        () if is_measured && matches!(unit, "kb" | "mb" | "gb" | "kib" | "mib" | "gib") => "size",
        () if is_measured && words.ends_with("min read") => "reading time",
        () if digits > 0 && words.len() <= 24 && AGO.occurs_in(&words) => "date",
        () if is_measured && STREETS.occurs_in(&words) => "address",
        () if text.starts_with("www.") || text.starts_with("http") => "website",
        () if text.starts_with('@') && !text.contains(' ') => "handle",
        () if words.starts_with("by ") => "author",
        () if COMPANY_FORMS.has(last) || text.contains("株式会社") || text.ends_with("公司") => "company",
        () if text.rsplit_once(", ").is_some_and(|(_, code)| is_state_code(code)) || words == "remote" => "location",
        () if JOB_TYPES.has(&words) => "job type",
        () if STOCK.starts(&words) => "availability",
        () if STATES.has(&words) => "status",
        () => return None,
    })
}

/// By the folder or script that its link leads to.
fn by_link(node: Node) -> Option<&'static str> {
    let href = lineage(node).take(2).find_map(|outer| outer.attribute("href"))?;
    if href.starts_with("tel:") {
        return Some("phone");
    }
    href.split(['/', '?', '.']).skip(3).find_map(|part| match part {
        "author" | "authors" => Some("author"),
        "user" | "users" | "u" | "member" | "members" | "profile" => Some("user"),
        "category" | "categories" => Some("category"),
        "tag" | "tags" | "tagged" => Some("tags"),
        "company" | "companies" | "employer" => Some("company"),
        "brand" | "brands" => Some("brand"),
        _ => None,
    })
}

fn by_icon(node: Node, is_figure: bool) -> Option<&'static str> {
    let is_blank = |icon: &Node| icon.subtree().all(|inner| inner.content().is_none_or(|text| text.trim().is_empty()));
    let before = || node.parent()?.child_elements().take(8).take_while(|&sibling| sibling < node).last();
    let icon = node.child_elements().next().filter(is_blank).or_else(|| before().filter(is_blank))?;
    let drawn = icon.attribute("data-icon").into_iter().flat_map(identifier_words);
    name_words(icon).chain(drawn).find_map(|word| match word.as_str() {
        "eye" if is_figure => Some("views"),
        "comment" | "comments" if is_figure => Some("comments"),
        "heart" | "thumbs" if is_figure => Some("likes"),
        "marker" | "location" | "map" => Some("location"),
        "calendar" => Some("date"),
        "clock" => Some("time"),
        "phone" => Some("phone"),
        "user" | "person" => Some("user"),
        "download" if is_figure => Some("downloads"),
        "building" => Some("company"),
        "bed" => Some("beds"),
        "bath" => Some("baths"),
        _ => None,
    })
}

/// Those that `Form` does not know: in another language, as "vor 3 Tagen", or with no figure, as "an hour ago".
pub fn is_relative_date(text: &str) -> bool {
    static NEAR_DAYS: Vocabulary = Vocabulary::new(
        "now|just now|today|yesterday|last week|last month|last year|heute|gestern|hier|ayer|ontem|вчера",
    );
    text.len() <= 40 && {
        let words = plain(text);
        (text.contains(char::is_numeric) && AGO.occurs_in(&words)) || words.ends_with(" ago") || NEAR_DAYS.has(&words)
    }
}

fn name((text, node): (&str, Node)) -> Option<String> {
    let tip = node.attribute("title").filter(|tip| (3..=24).contains(&tip.len()) && !tip.contains(text));
    let is_figure = text.contains(char::is_numeric);
    let known = || by_icon(node, is_figure).or_else(|| by_wording(text)).or_else(|| by_link(node));
    let tip = tip.filter(|tip| !tip.contains(char::is_numeric) && is_figure);
    tip.map(plain).or_else(|| known().map(str::to_owned))
}

/// The name that most values of a column suggest.
pub fn agreed<'a, 'p>(values: impl Iterator<Item = (&'a str, Node<'p>)>) -> Option<String> {
    let mut names: Vec<_> = values.take(12).map(name).collect();
    names.order_by(Ord::cmp);
    let most = names.chunk_by(|one, other| one == other).max_by_key(|same| same.len())?;
    most[0].clone().filter(|_| most.len() > 1 && 4 * most.len() >= 3 * names.len())
}
