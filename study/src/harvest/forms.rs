//! What the value of each role looks like, and where that alone finds it.

use listwright_protocol::lists::Kind;

use super::ranking::{ENOUGH, NEAR};
use super::statements::{Candidate, Statements};
use super::{price, sources};
use crate::dom::facts::preceding;
use crate::roles::{Likeness, Role};
use crate::text::words::{Vocabulary, identifier_words, plain};
use crate::{Node, values};

static NUMBER_WORDS: Vocabulary = Vocabulary::new(
    "id|no|nr|n|nº|num|number|code|ref|reference|sku|asin|nummer|numéro|numero|número|numer|broj|číslo|št|szám|nro|\
     kod|kód|kods|kodas|kood|koodi|kodu|cod|cód|codigo|código|codice|šifra|sifra|réf|référence|referencia|referência|\
     referencyjny|indeks|код|номер|арт|артикул|шифра|κωδικός|رقم|رمز|كود|کد|mã|รหัส|编号|編號|番号|コード|번호|코드",
);
static ITEM_WORDS: Vocabulary = Vocabulary::new(
    "product|item|article|art|ad|post|listing|lot|web|style|catalog|catalogue|stock|offer|deal|produkt|produkta|produktu|\
     artikel|anzeige|anzeigen|produit|annonce|producto|artículo|anuncio|produto|artigo|anúncio|prodotto|articolo|oggetto|\
     annuncio|produs|anunț|proizvoda|artikla|izdelka|zboží|tovaru|ogłoszenia|toote|prekės|preces|tuote|termék|ürün|ilan|\
     товара|товару|продукта|объявления|προϊόντος|المنتج|الإعلان|sản phẩm|สินค้า|商品|产品|產品|상품|제품|딜",
);
/// In an address, a shorter number is more often that of a page or a section.
const FEWEST_ID_DIGITS: usize = 5;
/// In characters. A longer price or rating is a whole panel, whose first figure may be anything.
const LONGEST_FIGURE: usize = 80;

/// Whether a value can be of this role and type.
pub fn fits(value: &str, role: Option<Role>, kind: Option<Kind>) -> bool {
    let is_of_kind = match kind {
        Some(Kind::Number) => value.contains(char::is_numeric),
        Some(Kind::Money) => value.contains(char::is_numeric) || values::money(value).is_some(),
        Some(Kind::Date) => values::looks_like_date(value),
        Some(Kind::Url) => value.starts_with("http"),
        _ => true,
    };
    is_of_kind
        && match role {
            Some(Role::Sku | Role::Id | Role::Gtin) => is_code(value),
            Some(Role::Author) => value.contains(char::is_alphabetic) && value.len() <= 120,
            Some(Role::Price) => value.chars().count() <= LONGEST_FIGURE,
            // Five figures in a row are the stars to choose from.
            Some(Role::Rating) => {
                let figures = value.split(|own: char| !own.is_numeric()).filter(|figure| !figure.is_empty());
                value.chars().count() <= LONGEST_FIGURE && figures.count() < 5 && !values::looks_like_money(value)
            }
            Some(Role::Availability) => value.contains(char::is_alphanumeric),
            Some(Role::Email) => value.contains('@'),
            Some(Role::Phone | Role::Reviews | Role::Year) => value.contains(char::is_numeric),
            Some(Role::Image) => value.starts_with("http"),
            _ => true,
        }
}

/// Whether two records seldom share a value of this role.
pub fn is_distinctive(role: Role) -> bool {
    use Role::*;
    matches!(role, Title | Body | Description | Image | Sku | Id | Gtin | Email | Phone | Address | Website)
}

fn is_code(value: &str) -> bool {
    let is_word = !value.contains(' ') && value.contains(['-', '_']);
    let has_digit =
        value.contains(char::is_numeric) && !value.split(' ').any(|word| word.chars().all(char::is_lowercase));
    value != "N/A"
        && value.len() <= 64
        && value.split(' ').count() <= 4
        && (has_digit || is_word || !value.contains(char::is_lowercase))
}

/// Without what pages put around a value of this role.
pub fn trimmed(value: String, role: Option<Role>) -> String {
    let inner = match role {
        Some(Role::Sku | Role::Gtin | Role::Id) => {
            let (label, code) =
                value.rsplit_once([':', '：']).or_else(|| value.rsplit_once(' ')).unwrap_or(("", &value));
            let is_label = value.contains(": ") || Role::of(label).is_some() || NUMBER_WORDS.occurs_in(&plain(label));
            let code: &str = if is_label { code } else { &value };
            let code = code.trim_matches(|mark: char| " ;,\u{200e}\u{200f}".contains(mark));
            if role == Some(Role::Id) { code } else { code.trim_start_matches(['#', ' ']) }
        }
        Some(Role::Author) => {
            value.split_once(' ').filter(|(by, _)| Role::of(by) == role).map_or(&value[..], |(_, name)| name)
        }
        _ => &value,
    };
    let address = inner.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    address.filter(|address| address.contains('@') && !address.contains('<')).unwrap_or(inner).to_owned()
}

/// For the labels of an item's number, which are put together in too many ways to list.
pub fn likeness(label: &str, role: Role) -> Option<Likeness> {
    let label =
        Some(plain(label)).filter(|label| matches!(role, Role::Sku | Role::Id) && NUMBER_WORDS.occurs_in(label))?;
    if ITEM_WORDS.occurs_in(&label) {
        Some(Likeness::Synonym)
    } else {
        label.split(' ').all(|word| NUMBER_WORDS.has(word)).then_some(Likeness::Related)
    }
}

/// The same for a class or an id.
pub fn is_named(name: &str, role: Role) -> bool {
    role == Role::Sku && {
        let words: Vec<_> = identifier_words(name).collect();
        likeness(&words[words.len().saturating_sub(2)..].join(" "), role) == Some(Likeness::Synonym)
    }
}

/// Values that have no name on the page, but a form that tells their role.
pub fn candidates<'p>(page: &Statements<'p>, role: Role) -> Vec<Candidate<'p>> {
    let subject = &page.subject;
    let each = |base: f32, value: &dyn Fn(Node) -> Option<String>| -> Vec<Candidate<'p>> {
        let candidate = |node| Some(Candidate::guess(value(node)?, Some(node), base + NEAR * subject.nearness(node)));
        subject.own_elements().filter_map(candidate).take(20).collect()
    };
    let linked =
        |scheme: &str, node: Node| Some(node.attribute("href")?.strip_prefix(scheme)?.split('?').next()?.to_owned());
    match role {
        Role::Date => {
            // With this score a bare date is taken only right by the heading.
            let is_line = |node: &Node| subject.texts_in(*node) == 1 && subject.facts.mass(*node).text <= 32;
            let bare =
                |node: Node| Some(node).filter(is_line).map(Node::text).filter(|text| values::looks_like_date(text));
            [each(4.4, &|node| node.attribute("datetime").map(str::to_owned)), each(3.65, &bare)].concat()
        }
        Role::Author => {
            let follows_by = |link: Node| {
                let before = preceding(link).next().and_then(Node::content);
                before.is_some_and(|text| text.len() <= 24 && Role::of(text) == Some(Role::Author))
            };
            let declared = |node: Node| node.attribute("rel").filter(|rel| rel.contains("author")).map(|_| node.text());
            [each(5.0, &declared), each(4.0, &|node| (node.tag() == "a" && follows_by(node)).then(|| node.text()))]
                .concat()
        }
        Role::Email => each(4.8, &|node| linked("mailto:", node)),
        Role::Phone => each(4.8, &|node| linked("tel:", node)),
        Role::Image => {
            let first = sources::own_images(subject).into_iter().next();
            first.map(|address| Candidate::guess(address, None, ENOUGH)).into_iter().collect()
        }
        // Only what is for sale has a SKU.
        Role::Sku if price::is_offered(page) => {
            let maker = page.property("mpn").map(|code| Candidate::guess(code, None, ENOUGH));
            id_in_address(page).map(|id| Candidate::guess(id, None, ENOUGH + 0.05)).into_iter().chain(maker).collect()
        }
        _ => Vec::new(),
    }
}

/// A long number in the page's address that its markup repeats.
fn id_in_address(page: &Statements) -> Option<String> {
    let address = page.subject.page.top_frame().url.split('#').next()?;
    let path = address.splitn(4, '/').nth(3)?;
    let (path, query) = path.split_once('?').unwrap_or((path, ""));
    let ids = query
        .split('&')
        .filter_map(|pair| pair.split_once('='))
        .filter(|(name, _)| name.len() <= 10 && name.ends_with("id"));
    let words = ids.map(|(_, id)| id).chain(path.rsplit(|letter: char| !letter.is_ascii_alphanumeric()));
    let is_id = |word: &&str| word.len() <= 16 && word.bytes().filter(u8::is_ascii_digit).count() >= FEWEST_ID_DIGITS;
    let is_repeated = |id: &&str| {
        let mut values = page.subject.page.elements().flat_map(Node::attributes);
        values.any(|(name, value)| !matches!(name, "href" | "action") && !value.contains(path) && value.contains(id))
    };
    words.filter(is_id).map(|word| word.trim_start_matches(char::is_lowercase)).find(is_repeated).map(str::to_owned)
}
