//! A page and a field's name in, a value out.

use listwright_protocol::harvest::{RecordQuery, Search, WantedCell};
use listwright_protocol::lists::Field;

use crate::Page;

/// `wanted` is `name=value | name=value`.
#[track_caller]
fn check(html: &str, wanted: &str) {
    let names: Vec<&str> = wanted.split(" | ").map(|pair| pair.split_once('=').unwrap().0).collect();
    let field = |name: &&str| Field { name: (*name).into(), description: None, kind: None, selector: None };
    let page = names.iter().map(|name| WantedCell { field: field(name), attribute: None }).collect();
    let search = Search { query: RecordQuery { page, ..RecordQuery::default() }, replies: Vec::new() };
    let cells = super::find(&Page::from_html(html), &search).page;
    let got: Vec<_> = names.iter().zip(cells).map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(got.join(" | "), wanted);
}

fn three(item: &str) -> String {
    (1..=3).map(|number| item.replace('#', &number.to_string())).collect()
}

fn json_ld(json: &str) -> String {
    format!(r#"<script type="application/ld+json">{json}</script>"#)
}

#[test]
fn a_product_is_read_with_no_structured_data() {
    check(
        "<h1>Shop</h1><title>Eichentablett groß</title><p>Versand: 4,90 €</p><h1>Eichentablett groß</h1><div>Artikel-Nr. 40-118</div>
         <div><span>59,00 €</span> <span>44<sup>90</sup> €</span></div><button>In den Warenkorb</button>",
        "title=Eichentablett groß | price=44.90 € | sku=40-118 | availability=InStock | brand=",
    );
    check(
        "<h1>Tray</h1><p><s>$59</s> $44</p><p>Sold out</p><button disabled>Add to cart</button>",
        "price=$44 | availability=OutOfStock",
    );
    check("<h1>About us</h1><p>We have made trays since 1990.</p>", "price= | sku= | availability=");
}

#[test]
fn nothing_is_taken_from_another_item() {
    let teasers = three(
        "<li itemscope itemtype=https://schema.org/Product><a href=/p/#><img src=/#.jpg>Jug #</a>
         <b itemprop=price class=price>$#</b><p>SKU: J#0</p><p>In stock</p></li>",
    );
    check(&format!("<h1>Mug</h1><p>Ask for a quote</p><ul>{teasers}</ul>"), "price= | sku= | availability=");
    let single = "<h2>You may also like</h2><div><a href=/p/1>Jug</a><b class=price>$3</b></div>";
    check(&format!("<h1>Mug</h1>{single}"), "price=");
    let inbox = three("<a href=/m/# style='display:block'><div>Memo #</div><div>To: other#@mail.test</div></a>");
    check(
        &format!("<div>{inbox}</div><table><tr><th>To<td>&lt;ada@mail.test&gt;<tr><th>From<td>Bo</table>"),
        "to=ada@mail.test",
    );
    let specs = three("<p>Fact #</p>").repeat(5);
    check(
        &format!("<h1>Mug</h1>{specs}{}", three("<div class=review><p>Colour: red</p><p>Fine #</p></div>")),
        "colour=",
    );
}

#[test]
fn structured_data_is_weighed_against_what_the_page_shows() {
    let offer = |price, stock, sku| {
        format!(r#"{{"price":"{price}","availability":"https://schema.org/{stock}","sku":"{sku}"}}"#)
    };
    let product =
        |offers: &[String]| json_ld(&format!(r#"{{"@type":"Product","name":"Mug","offers":[{}]}}"#, offers.join(",")));
    let sizes = product(&[offer(8, "OutOfStock", "M-S"), offer(12, "InStock", "M-L"), offer(9, "InStock", "M-M")]);
    check(&format!("{sizes}<h1>Mug</h1><p>Ref. M-100</p>"), "price=9 | availability=InStock | sku=M-100");
    let stale = product(&[offer(20, "OutOfStock", "M1")]);
    let page = |end| format!("{stale}<h1>Mug</h1><p class=price><del>$20</del> <b>$15</b></p>{end}");
    check(&page("<button>Add to cart</button>"), "price=$15 | availability=InStock | sku=M1");
    check(&page("<p>Sold out</p><button>Add to cart</button>"), "availability=OutOfStock");
}

#[test]
fn the_body_is_the_opening_post_and_a_missing_value_stays_empty() {
    let post = |by: &str, text: &str| {
        format!(
            "<div class=post><a href=/u/{by}><img src=/{by}.png></a><b>{by}</b> <i>wrote</i><div class=markdown><p>{text}</p></div></div>"
        )
    };
    let replies = post("bo", "I have looked at this for a long while, and cannot say why it happens.")
        + &post("cy", "Same here.");
    let side = |title: &str, value: &str| format!("<div><div><strong>{title}</strong></div><div>{value}</div></div>");
    let sidebar = side("Sprint", "No sprint") + &side("Labels", "<a href=/l/1>bug</a><a href=/l/2>needs info</a>");
    check(
        &format!("<h1>Lid leaks</h1><div>{}{replies}</div><div>{sidebar}</div>", post("ada", "It drips when tilted.")),
        "body=It drips when tilted. | description=It drips when tilted. | sprint= | labels=bug; needs info",
    );
}

#[test]
fn an_article_gives_its_whole_text_and_not_the_summary_cut_from_it() {
    let text = "The harbour reopened on Monday after a month of dredging.";
    check(
        &format!(
            "<meta name=description content='The harbour reopened on Monday after a month of dr…'><h1>Harbour opens</h1>
             <p><a rel=author href=/ada>Ada</a> <time datetime=2024-03-15>Friday</time></p><div><p>{text}</p><p>Ferries follow.</p></div>
             <aside><p>{}</p></aside>",
            "Subscribe to our letter. ".repeat(5)
        ),
        &format!("description={text} Ferries follow. | author=Ada | date=2024-03-15"),
    );
}

#[test]
fn a_notice_of_stock_counts_for_what_it_says_and_what_it_is_about() {
    let (sizes, buy) = ("<li><button>S</button><li><button>L</button>", "<button>Add to bag</button>");
    for (markup, wanted) in [
        ("<p>Not currently in stock</p>".to_owned(), "OutOfStock"),
        ("<p>Leider nicht mehr lieferbar</p>".to_owned(), "OutOfStock"),
        ("<p>0 available</p>".to_owned(), "OutOfStock"),
        ("<button>Text me when available</button>".to_owned(), "OutOfStock"),
        ("<img src=/s.gif alt='Sold out'>".to_owned(), "OutOfStock"),
        ("<dl><dt>Available<dd>No</dl>".to_owned(), "OutOfStock"),
        (format!("<p>Temporarily sold out</p>{buy}"), "OutOfStock"),
        (format!("<p>Gift wrap unavailable</p>{buy}"), "InStock"),
        (format!("<ul>{sizes}<li><button>XL <i>Sold out</i></button></ul>{buy}"), "InStock"),
    ] {
        check(&format!("<h1>Smock</h1><p class=price>$44</p>{markup}"), &format!("availability={wanted}"));
    }
}

#[test]
fn structured_text_comes_without_its_markup() {
    let item = r#"{"@type":"Product","name":"Mug","brand":"M&uuml;ller&amp;#8217;s","color":"Red%20and%20blue%20stripes",
        "description":"<section><h4>Holds</h4>&frac12; l</section> if x < 3, a Vec<u8>"}"#;
    check(
        &format!("{}<h1>Mug</h1>", json_ld(item)),
        "brand=Müller’s | colour=Red and blue stripes | description=Holds ½ l if x < 3, a Vec<u8>",
    );
}

#[test]
fn a_long_reply_is_not_the_body() {
    check(
        "<h1>Hinge squeaks</h1><h2>Summary</h2><div><p>Since May.</p></div><h2>2 replies</h2>
         <div><p>We oiled it twice last week, and it is no quieter than it was before.</p></div>",
        "body=Since May.",
    );
}

#[test]
fn a_value_that_cannot_be_the_field_is_passed_over() {
    check("<h1>Mug</h1><div class=rating>1 2 3 4 5</div><p>SKU: N/A</p>", "rating= | sku=");
}

#[test]
fn a_reader_s_name_and_date_are_not_the_story_s() {
    let remark = "<div><b class=author>Reader #</b> <time datetime='2031-09-0#'>Sep #</time><p>Well said.</p></div>";
    let page = |byline: &str| {
        format!(
            "<h1>Ferry returns</h1>{byline}<p>It sails daily.</p><div class=comments><h3>Replies</h3>{}</div>",
            three(remark)
        )
    };
    check(
        &page("<div>Von <a href='/k/7'>Ute Lang</a> – <i>4. Mai 2031</i></div>"),
        "author=Ute Lang | date=4. Mai 2031",
    );
    check(&page(""), "author= | date=");
}
