//! Whether a page's subject can be bought. Where the page has no words of its own for that, the answer is schema.org's.

use listwright_protocol::lists::Kind;

use super::price;
use super::ranking::{ENOUGH, NEAR};
use super::statements::{Candidate, Statements};
use crate::dom::facts::{lineage, role};
use crate::page::Flags;
use crate::text::words::{Vocabulary, plain};
use crate::{Node, values};

static OUT: Vocabulary = Vocabulary::new(
    "outofstock|soldout|discontinued|oos|out of stock|sold out|not in stock|unavailable|not available|no longer available|listing has ended|listing was ended|\
     ausverkauft|nicht verfügbar|nicht lieferbar|nicht mehr verfügbar|nicht auf lager|nicht vorrätig|vergriffen|épuisé|\
     indisponible|rupture de stock|en rupture|non disponible|plus disponible|agotado|sin stock|no disponible|sin existencias|\
     esgotado|indisponível|sem estoque|sem stock|fora de estoque|esaurito|non disponibile|uitverkocht|niet op voorraad|\
     niet leverbaar|niet beschikbaar|niedostępny|brak w magazynie|wyprzedany|vyprodáno|není skladem|nedostupné|vypredané|\
     nie je skladom|nie je na sklade|slutsåld|slut i lager|ej i lager|udsolgt|utsolgt|ikke på lager|loppuunmyyty|ei varastossa|\
     ei saatavilla|elfogyott|nincs raktáron|nincs készleten|stoc epuizat|indisponibil|ni na zalogi|razprodano|rasprodano|\
     nema na stanju|nije dostupno|nav pieejams|išparduota|läbi müüdud|tükendi|stokta yok|stok habis|hết hàng|нет в наличии|\
     нет на складе|распродано|снят с продажи|немає в наявності|изчерпан|εξαντλήθηκε|μη διαθέσιμο|缺货|缺貨|无货|售罄|售完|已下架|\
     在庫切れ|在庫なし|売り切れ|品切れ|完売|품절|매진|غير متوفر|نفدت الكمية|ناموجود|אזל מהמלאי|สินค้าหมด",
);
static IN: Vocabulary = Vocabulary::new(
    "instock|limitedavailability|onlineonly|instoreonly|in stock|available|ready to ship|auf lager|lieferbar|verfügbar|vorrätig|\
     en stock|disponible|em estoque|em stock|disponível|disponibile|op voorraad|leverbaar|dostępny|w magazynie|skladem|skladom|\
     na sklade|i lager|på lager|varastossa|raktáron|készleten|în stoc|in stoc|na zalogi|dobavljivo|na stanju|dostupno|pieejams|\
     sandėlyje|laos|stokta|tersedia|còn hàng|в наличии|в наявності|в наличност|διαθέσιμο|有货|有貨|现货|現貨|在庫あり|재고 있음|\
     متوفر|موجود|במלאי|มีสินค้า",
);
static BUY: Vocabulary = Vocabulary::new(
    "add to cart|add to basket|add to bag|add to your basket|add to shopping|add to trolley|buy|buy now|buy it now|order now|\
     start order|place bid|in den warenkorb|in den einkaufswagen|kaufen|jetzt kaufen|bestellen|ajouter au panier|acheter|\
     añadir al carrito|añadir a la cesta|agregar al carrito|comprar|adicionar ao carrinho|aggiungi al carrello|acquista|compra|\
     in winkelwagen|in winkelmand|do koszyka|dodaj do koszyka|kup|do košíku|do košíka|koupit|kúpiť|lägg i varukorg|\
     lägg i varukorgen|köp|læg i kurv|køb|kjøp|legg i handlekurv|lisää ostoskoriin|osta|kosárba|adaugă în coș|adauga in cos|\
     cumpără|v košarico|dodaj v košarico|dodaj u košaricu|dodaj u korpu|kupi|naruči|pirkt|į krepšelį|lisa ostukorvi|sepete ekle|\
     satın al|beli|mua ngay|thêm vào giỏ|купить|в корзину|добавить в корзину|купити|купи|προσθήκη στο καλάθι|αγορά|加入购物车|\
     加入購物車|立即购买|立即購買|カートに入れる|カートに追加|購入|장바구니|구매하기|바로구매|أضف إلى|اشتر|افزودن به سبد|הוסף לסל|หยิบใส่ตะกร้า",
);
/// Before a phrase of [`IN`], these say that it is not so, or not yet.
static DENIALS: Vocabulary =
    Vocabulary::new("0|no|not|none|when|once|nicht|wenn|sobald|est plus|est pas|non|não|cuando|nie|не|niet|ikke|inte");
/// Words that leave a notice about the item itself.
static ADVERBS: Vocabulary = Vocabulary::new(
    "longer|currently|temporarily|sorry|yet|more|on|back|mehr|wieder|derzeit|leider|actuellement|hay|está|mais|più|meer",
);
/// In bytes.
const LONGEST_NOTICE: usize = 110;
/// The most that a labelled text which is not understood can score: less than structured data.
const UNCLEAR: f32 = 7.0;
/// A sign of stock with this score stands by the heading.
const CLOSE_SIGN: f32 = 5.5;
/// As nearness. A button that is farther off may be another item's.
const CLOSE_BUTTON: f32 = 0.5;

fn term(is_in: bool) -> &'static str {
    if is_in { "InStock" } else { "OutOfStock" }
}

pub fn is_in_stock(text: &str) -> Option<bool> {
    let text = plain(text);
    if OUT.occurs_in(&text) || is_denied(&text) { Some(false) } else { IN.occurs_in(&text).then_some(true) }
}

fn past_adverb(text: &str) -> &str {
    ADVERBS.rest_after(text).unwrap_or(text)
}

/// "No longer in stock", "Tell me when available". In "No. in stock 5" a figure follows.
fn is_denied(text: &str) -> bool {
    let starts = std::iter::once(0).chain(text.match_indices(' ').map(|(at, _)| at + 1));
    let mut denied = starts.filter_map(|at| DENIALS.rest_after(&text[at..])).map(past_adverb);
    denied.any(|rest| (IN.starts(rest) || rest == "stock") && !rest.contains(char::is_numeric))
}

pub fn rank<'p>(page: &Statements<'p>, kind: Option<Kind>, found: &mut Vec<Candidate<'p>>) {
    let is_out = page.property("availability").and_then(is_in_stock) == Some(false);
    for stated in found.iter_mut().filter(|candidate| candidate.is_stated) {
        if let Some(is_in) = values::boolean(&stated.value).or((stated.value == "0").then_some(false)) {
            stated.value = term(is_in).into();
        }
    }
    found.retain(|candidate| match (is_in_stock(&candidate.value), candidate.node) {
        (_, None) | (Some(true), _) => true,
        // Words that are not understood may be about delivery, or about telling the person when it is back.
        (None, _) => {
            !is_out
                && (candidate.is_stated || candidate.value.len() <= 30 && candidate.value.contains(char::is_numeric))
        }
        (Some(false), Some(node)) => !is_option(node),
    });
    for candidate in found.iter_mut() {
        match (is_in_stock(&candidate.value), candidate.node) {
            (Some(is_in), None) if !candidate.value.contains(char::is_uppercase) => {
                candidate.value = term(is_in).into()
            }
            (None, Some(_)) if !candidate.value.contains(char::is_numeric) => {
                candidate.score = candidate.score.min(UNCLEAR)
            }
            _ => {}
        }
    }
    let signs = signs(page, is_out);
    // Structured data may be that of one size. A page that is sold out says so, or has nothing to buy with.
    if is_out && signs.iter().all(|sign| sign.value == term(true)) && signs.iter().any(|sign| sign.score >= CLOSE_SIGN)
    {
        found.retain(|candidate| candidate.node.is_some());
    }
    found.extend(signs);
    if kind == Some(Kind::Boolean) {
        for candidate in found {
            candidate.value = is_in_stock(&candidate.value).map_or(candidate.value.clone(), |is_in| is_in.to_string());
        }
    }
}

/// Notices, a button to buy with, and an offer in the structured data.
fn signs<'p>(page: &Statements<'p>, is_stated_out: bool) -> Vec<Candidate<'p>> {
    let subject = &page.subject;
    let is_offered = price::is_offered(page);
    let caption = |node: Node<'p>| match (node.tag(), node.attribute("type")) {
        ("input", Some("submit" | "button")) => Some((node, node.attribute("value")?)),
        ("img", _) => Some((node, node.attribute("alt")?)),
        _ => None,
    };
    let texts = subject.own_texts().chain(subject.own_elements().filter_map(caption));
    let texts: Vec<_> =
        texts.filter(|(_, text)| text.len() <= LONGEST_NOTICE).map(|(node, text)| (node, plain(text))).collect();
    let is_button = |node: Node, text: &str| {
        is_offered && BUY.starts(text) && control(node).is_some_and(|control| !control.has(Flags::DISABLED))
    };
    let can_buy = !is_stated_out
        && texts.iter().any(|(node, text)| is_button(*node, text) && subject.nearness(*node) > CLOSE_BUTTON);
    let sign = |(node, text): &(Node<'p>, String)| {
        let is_short = text.split(' ').count() <= 4;
        let (is_in, base) = match is_in_stock(text) {
            // Beside a button that works, "Pickup not available" is about something else.
            Some(false) if can_buy && !OUT.has(past_adverb(text)) => return None,
            Some(false) if is_short => (false, 4.5),
            Some(false) if text.split(' ').count() <= 10 && is_offered => (false, 3.8),
            Some(true) if is_short && is_offered => (true, 4.3),
            _ if is_button(*node, text) => (true, 4.7),
            _ => return None,
        };
        // A notice by the heading outweighs a button, and a button far from it still counts.
        let weight = if is_in { NEAR } else { 1.5 * NEAR };
        (is_in || !is_option(*node))
            .then(|| Candidate::guess(term(is_in), Some(*node), base + weight * subject.nearness(*node)))
    };
    let offer =
        page.property("price").or(page.property("low_price")).map(|_| Candidate::guess(term(true), None, ENOUGH));
    texts.iter().filter_map(sign).chain(offer).collect()
}

fn control(node: Node<'_>) -> Option<Node<'_>> {
    lineage(node).take(4).find(|outer| matches!(outer.tag(), "button" | "a" | "input") || role(*outer) == "button")
}

/// One size or colour may be sold out while the others are not. Its control also says which it is, and has its like beside it.
fn is_option(node: Node) -> bool {
    let is_one_of_several = |own: Node| {
        let is_alike = |other: &Node| other.tag() == own.tag() && other.classes().next() == own.classes().next();
        matches!(own.tag(), "li" | "button" | "a")
            && own.parent().is_some_and(|list| list.child_elements().filter(is_alike).count() > 2)
    };
    let choice = control(node).filter(|control| control.text().len() > node.text().len());
    choice.is_some_and(|choice| lineage(choice).take(2).any(is_one_of_several))
        || lineage(node).take(4).any(|outer| outer.tag() == "label" || matches!(role(outer), "option" | "radio"))
}
