//! Pages about one thing, whose repeated parts describe or sell that thing.

use super::{Subject, ramp};
use crate::Node;
use crate::dom::facts::{is_heading, lineage};
use crate::dom::zones;
use crate::lists::rows::Record;
use crate::model::Features;
use crate::model::Leaning::Against;
use crate::text::words::{Vocabulary, plain};

static PURCHASES: Vocabulary = Vocabulary::new(
    "add to cart|add to basket|add to bag|buy now|in den warenkorb|ajouter au panier|añadir al carrito|añadir a la cesta|\
     aggiungi al carrello|adicionar ao carrinho|in winkelwagen|в корзину|カートに入れる|加入购物车",
);
static PITCHES: Vocabulary = Vocabulary::new(
    "get started|start free|start for free|start your free|try for free|try it free|sign up free|sign up for free|\
     request a demo|book a demo|get a demo|contact sales|get a quote|request a quote|talk to|book a call|schedule a|get in touch",
);
static SHEET_TITLES: Vocabulary = Vocabulary::new(
    "specifications|specification|specs|technical details|technical data|product details|technische daten|\
     caractéristiques|especificaciones|характеристики|仕様|规格",
);

/// The page's buttons that buy a thing, and those that sell a service.
#[derive(Default)]
pub struct Offers<'p> {
    pub purchases: Vec<Node<'p>>,
    pub pitches: Vec<Node<'p>>,
}

impl<'p> Offers<'p> {
    pub fn among(buttons: &[Node<'p>]) -> Self {
        let mut offers = Self::default();
        for &button in buttons {
            let caption = plain(&button.text());
            offers.purchases.extend(PURCHASES.starts(&caption).then_some(button));
            offers.pitches.extend(PITCHES.starts(&caption).then_some(button));
        }
        offers
    }
}

pub fn add<'p>(list: &Subject<'_, 'p>, features: &mut Features) {
    let (facts, rows, traits, offers) = (list.facts, list.rows, list.traits, &list.context.offers);
    let is_outside = |button: &Node| rows.part_holding(*button).is_none();
    // Related goods may have buttons of their own, after that of the page's product.
    let opens_with_one = list.context.declared.is_product && offers.purchases.first().is_some_and(is_outside);
    let is_for_sale = opens_with_one || (offers.purchases.len() <= 3 && offers.purchases.iter().any(is_outside));
    let is_pitched = offers.pitches.iter().any(is_outside);
    features.add("beside one thing for sale", Against, is_for_sale);
    // A firm's news has dates, and its longer lists have a pager or columns.
    let may_be_pitch = (1.0 - list.dated) * f32::from(!list.is_paged && !list.has_titles);
    features.add(
        "undated rows beside a sales pitch",
        Against,
        may_be_pitch * ramp(offers.pitches.len() as f32, 0.0, 2.0),
    );
    let plans = offers.pitches.iter().filter(|button| !is_outside(button)).count();
    features.add("plans to choose from", Against, 2.0 * f32::from(plans > 1));

    let opening =
        |record: &Record<'p>| record.nodes().filter_map(Node::content).map(str::trim).find(|text| !text.is_empty());
    let open_with =
        |marks: &[char]| list.sample().all(|record| opening(record).is_some_and(|text| text.ends_with(marks)));
    let are_pairs =
        traits.pieces == 2 && traits.linked + traits.pictured <= 0.3 && traits.rows <= 60 && !list.has_titles;
    let open_with_figure =
        || list.sample().any(|record| opening(record).is_some_and(|text| text.contains(char::is_numeric)));
    let is_sheet = || {
        ((traits.is_table || list.first().tag() == "dt") && open_with(&[':', '：']))
            || zones::title_above(facts, rows.container).is_some_and(|title| SHEET_TITLES.has(&title))
    };
    // A record may have two properties on each line. Rows of a list would open with the same label.
    let is_record = traits.is_table
        && (2..=12).contains(&traits.rows)
        && traits.pieces <= 6
        && !list.has_titles
        && open_with(&[':', '：'])
        && opening(&rows.records[0]) != opening(&rows.records[1]);
    let are_properties = is_record || (are_pairs && (is_for_sale || is_sheet()));
    features.add("the properties of one thing", Against, 3.0 * f32::from(are_properties));
    features.add("labels and their values", Against, are_pairs && !open_with_figure());
    features.add("questions and answers", Against, traits.linked < 0.7 && list.share < 0.7 && open_with(&['?', '？']));

    let unlinked = list.having(&|node| is_heading(node) && facts.mass(node).text > 0 && facts.mass(node).linked == 0);
    let are_blurbs =
        unlinked * f32::from(traits.pieces <= 4 && traits.rows <= 12 && traits.folding < 0.5 && traits.text > 40);
    let is_praise = traits.rows <= 6 && rows.records[0].nodes().take(12).any(|node| node.tag() == "blockquote");
    features.add("a heading and a sentence each", Against, are_blurbs);
    features.add("selling points", Against, 3.0 * f32::from(is_pitched) * are_blurbs.max(is_praise.into()));
    // A thread shows code too, but its posts have dates.
    let shows_code = ramp(list.context.blocks_of_code as f32, 0.0, 3.0);
    features.add("undated rows on a page of code", Against, shows_code * (1.0 - list.dated));
    let is_code = lineage(rows.container).take(4).any(|node| matches!(node.tag(), "pre" | "code"));
    features.add("lines of code", Against, 2.0 * f32::from(is_code && traits.linked < 0.5 && list.article > 200));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn pairs_beside_a_buy_button_are_properties() {
        let pairs = it(6, "<li><b>Measure #</b> <span># cm</span>");
        tells("the properties of one thing", &format!("<button>Add to cart</button>{pairs}"), &pairs);
        let shop = it(3, "<li><a href='/#'>Tray #</a> <button>Add to cart</button>");
        tells("beside one thing for sale", &format!("<button>Add to cart</button>{}", cards(3)), &shop);
        let related =
            format!("<button>Add to cart</button>{}", shop.replace("</ul>", "<li><button>Buy now</button></ul>"));
        tells("beside one thing for sale", &format!("<meta property='og:type' content=product>{related}"), &related);
    }

    #[test]
    fn a_record_has_other_labels_on_each_line() {
        let table = |line| format!("<table><tbody id=it>{}</table>", each(1..=4, line));
        let record = table("<tr><td>Field #:<td><a href='/#'>Ann #</a><td>Part #:<td>Oak #");
        tells("the properties of one thing", &record, &table("<tr><td>Name:<td>Ann #<td>Wood:<td>Oak #"));
    }

    #[test]
    fn blurbs_beside_a_pitch_are_selling_points() {
        let blurbs = it(6, "<li><h3>Reason #</h3><p>Keep every tray safe, and find it again in # seconds.</p>");
        tells("a heading and a sentence each", &blurbs, &cards(6));
        tells("selling points", &format!("<a href='/join'>Get started</a>{blurbs}"), &blurbs);
        let pitched = |rows: &str| format!("<a href='/join'>Get started</a>{rows}");
        let news = it(6, "<li><a href='/#'>Notice #</a> <time>May #</time>");
        tells("undated rows beside a sales pitch", &pitched(&blurbs), &pitched(&news));
    }

    #[test]
    fn code_marks_a_manual_and_not_a_thread() {
        let (steps, posts) = ("<li><b>Step #</b><pre>make #</pre>", "<li><time>May #</time><pre>make #</pre>");
        tells("undated rows on a page of code", &it(4, steps), &it(4, posts));
    }

    #[test]
    fn rows_that_each_make_a_pitch_are_plans() {
        let plans = it(3, "<li><h3>Plan #</h3><b>$#9</b> <a href='/join/#'>Get started</a>");
        tells("plans to choose from", &plans, &cards(3));
    }
}
