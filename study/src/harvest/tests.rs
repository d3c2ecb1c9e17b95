use listwright_protocol::harvest::RecordQuery;
use listwright_protocol::lists::{Field, Kind};
use proptest::prelude::*;

use super::*;

fn wanted(name: &str, selector: Option<&str>, attribute: Option<&str>) -> WantedCell {
    let field = Field { name: name.into(), description: None, kind: None, selector: selector.map(Into::into) };
    WantedCell { field, attribute: attribute.map(Into::into) }
}

fn search(html: &str, query: RecordQuery) -> Findings {
    let fields = query.page.iter().chain(&query.row).filter_map(|wanted| wanted.field.selector.as_deref());
    let selectors: Vec<&str> = fields.chain(query.rows_at.as_deref()).filter(|selector| !selector.is_empty()).collect();
    let page = Page::from_html_selecting(html, &selectors);
    find(&page, &Search { query, replies: vec![r#"{"token":"abcd1234efgh","stock":3}"#.into()] })
}

fn cell(html: &str, wanted: WantedCell) -> String {
    search(html, RecordQuery { page: vec![wanted], ..RecordQuery::default() }).page.remove(0)
}

fn facts(html: &str) -> String {
    let facts = search(html, RecordQuery { facts: true, ..RecordQuery::default() }).facts;
    facts.iter().map(|fact| format!("{}={}", fact.name, fact.value)).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_selector_gives_the_first_value_that_is_shown() {
    let css = |html, selector, attribute| cell(html, wanted("x", Some(selector), attribute));
    assert_eq!(css("<p hidden>old</p><p></p><p>new <i hidden>x</i></p><p>next</p>", "p", None), "new");
    assert_eq!(css("<div hidden><ul><li>a<b>b</b></li><li>c</li></ul></div>", "ul", None), "ab c");
    assert_eq!(css("<p hidden>template</p><p></p>", "p", None), "");
    assert_eq!(css("<select><option>A<option selected>B</select>", "select", None), "B");
    assert_eq!(css("<img src='/a.png' alt='Mug'>", "img", None), "https://example.test/a.png");
    assert_eq!(css("<img src='/a.png' alt='Mug'>", "img", Some("alt")), "Mug");
    assert_eq!(css("<nav>Home</nav><main>Body</main>", "", None), "Body");
}

#[test]
fn a_secret_is_masked_by_the_name_that_the_page_gives_it() {
    assert_eq!(cell("<dl><dt>Password</dt><dd>hunter</dd></dl>", wanted("x", Some("dd"), None)), "[masked]");
    assert_eq!(
        cell("<meta name='csrf-token' content='a1b2c3d4e5'>", wanted("x", Some("meta"), Some("content"))),
        "[masked]"
    );
    assert_eq!(facts("<p><b>API key:</b> a1b2c3d4e5</p><p>Author: Ada</p>"), "api_key=[masked] | author=Ada");
    let data = search("", RecordQuery { data: true, ..RecordQuery::default() }).data;
    assert_eq!(data, [r#"{"token":"[masked]","stock":3}"#]);
}

#[test]
fn a_price_on_sale_is_the_one_that_stands() {
    let mut price = wanted("price", Some("p"), None);
    price.field.kind = Some(Kind::Money);
    let html = "<p><del>£20.00</del> <span>Original price was: £20.00.</span> <ins><b>£</b>15.00</ins></p>";
    assert_eq!(cell(html, price), "£15.00");
}

#[test]
fn a_path_meets_the_subject_before_the_site() {
    let script =
        |kind, name| format!(r#"<script type="application/ld+json">{{"@type":"{kind}","name":"{name}"}}</script>"#);
    let html = script("Organization", "Shop") + &script("Product", "Mug");
    assert!(search(&html, RecordQuery { data: true, ..RecordQuery::default() }).data[0].contains("Mug"));
}

#[test]
fn each_row_is_read_within_itself() {
    let html = "<li data-id=1><b>Ann</b> good</li><li hidden><b>{name}</b></li><li data-id=2>fine</li><b>Out</b>";
    let row =
        vec![wanted("by", Some("b"), None), wanted("all", Some(""), None), wanted("id", Some(""), Some("data-id"))];
    let rows = search(html, RecordQuery { rows_at: Some("li".into()), row, ..RecordQuery::default() }).rows;
    assert_eq!(rows, [["Ann", "Ann good", "1"], ["", "fine", "2"]]);
}

#[test]
fn the_subject_of_the_json_ld_is_flattened() {
    let html = r##"<script type="application/ld+json">//<![CDATA[
        {"@graph": [
          {"@type": "Organization", "@id": "#shop", "name": "Shop"}, {"@type": "WebPage", "name": "Mug - Shop", "inLanguage": "en"},
          {"@type": "BreadcrumbList", "itemListElement": []},
          {"@type": "Product", "name": "Mug", "description": "<p>Tall &amp; blue</p>", "image": [{"url": "https://a.test/1.png"}, "x"],
           "color": ["blue", "white"], "review": [{"author": "Bo"}], "additionalProperty": [{"name": "Net weight", "value": 300}],
           "offers": [{"price": "4.50", "url": "x", "availability": "https://schema.org/InStock", "seller": {"@id": "#shop"}}]}]}
        //]]></script><meta property="og:title" content="Mug - Shop"><h1>Mug</h1><dl><dt>Availability<dd>3 left<dt>Price<dd>4.50</dl>"##;
    let expected = "name=Mug | description=Tall & blue | image=https://a.test/1.png | color=blue; white | net_weight=300 | \
                    price=4.50 | availability=InStock | seller=Shop | availability_shown=3 left";
    assert_eq!(facts(html), expected);
}

#[test]
fn microdata_and_open_graph_are_read() {
    let html =
        "<meta property='og:image' content='https://a.test/b.png'><div itemscope itemtype='https://schema.org/Book'>
        <h1 itemprop=name>Dune</h1><a itemprop=author itemscope><span itemprop=name>Frank</span></a>
        <time itemprop=datePublished datetime=1965-08-01>long ago</time></div>";
    assert_eq!(facts(html), "name=Dune | author=Frank | date_published=1965-08-01 | image=https://a.test/b.png");
}

#[test]
fn labels_are_paired_with_their_values() {
    for (html, expected) in [
        ("<dl><div><dt>Size</dt><dd>S</dd><dd>M</dd></div></dl>", "size=S; M"),
        ("<table><tr><td>Weight<td>2 kg<tr><th>A<td>1<th>B<td>2</table>", "weight=2 kg | a=1 | b=2"),
        ("<table><tr><th>Id<th>Town<tr><td>7<td>Oslo</table>", "id=7 | town=Oslo"),
        ("<div><label>Notes:</label><div>Fragile</div></div>", "notes=Fragile"),
        (
            "<label for=c>City *</label><input id=c value=Rome><label>Open <input type=checkbox checked></label>",
            "city=Rome | open=true",
        ),
        ("<p><b>Tel:</b> 123<br><b>Fax:</b> 456</p>", "tel=123 | fax=456"),
        (
            "<ul><li><i>Beds</i><i>2</i><li><i>Baths</i><i>1</i><li><i>Größe</i><i>70</i></ul>",
            "beds=2 | baths=1 | größe=70",
        ),
        ("<details><summary>More</summary><dl><dt>Made in<dd>Peru</dl></details>", "made_in=Peru"),
    ] {
        assert_eq!(facts(html), expected);
    }
}

#[test]
fn furniture_prose_and_lists_of_other_things_are_not_pairs() {
    for html in [
        "<footer><p>Phone: 123</p></footer><div hidden><p>Error: none</p></div>",
        "<p><b>Ann</b> likes it</p><p><b>Bo</b> likes it</p>",
        "<table><tr><th>Town<th>People<tr><td>Oslo<td>1<tr><td>Rome<td>2</table>",
        "<ul><li><a href=/a>Mug</a><i>$1</i><li><a href=/b>Jug</a><i>$2</i><li><a href=/c>Cup</a><i>$3</i></ul>",
    ] {
        assert_eq!(facts(html), "", "{html}");
    }
    assert_eq!(
        facts("<p>He said one thing to all of us: go home.</p>"),
        "body=He said one thing to all of us: go home."
    );
}

#[test]
fn a_field_is_found_by_its_name_or_not_at_all() {
    let html = "<h1>Mug</h1><span class=product-price>$4</span><dl><dt>Availability<dd>3 left<dt>Net weight<dd>300 g
        <dt>Ships from<dd>Leeds</dl><h2>Care</h2><p>Wash by hand</p>";
    let found = |name, description: &str, kind| {
        let field = Field { description: Some(description.into()), kind, ..wanted(name, None, None).field };
        cell(html, WantedCell { field, attribute: None })
    };
    assert_eq!(found("Product name", "", None), "Mug");
    assert_eq!(found("price", "", Some(Kind::Money)), "$4");
    assert_eq!(found("stock", "", None), "3 left");
    assert_eq!(found("weight", "", Some(Kind::Number)), "300 g");
    assert_eq!(found("origin", "the town that it ships from", None), "Leeds");
    assert_eq!(found("care", "", None), "Wash by hand");
    assert_eq!(found("seller", "the title of the shop that sells it", None), "");
    assert_eq!(found("care", "", Some(Kind::Date)), "");
}

#[test]
fn markup_mail_addresses_and_pictures_are_sources() {
    let html = "<header><img src=/logo.png></header><h1>Ada</h1><img data-src=/1.jpg src=/wait.gif><img src=/i.png data-box='0 0 16 16'>
        <div onclick=x><p>1 &lt; 2, <a href=/b title='\"b\"'>b</a><i hidden>x</i><br>ada [at] mail.test</p></div>
        <a href=/other><img src=/2.jpg></a><footer><a href='mailto:Desk@mail.test?subject=x'>Write</a> desk@mail.test. a@2x.png</footer>";
    let source = |selector, attribute| cell(html, wanted("x", Some(selector), Some(attribute)));
    let markup =
        r#"<p>1 &lt; 2, <a href="https://example.test/b" title="&quot;b&quot;">b</a><br>ada [at] mail.test</p>"#;
    assert_eq!(source("div", "html"), markup);
    assert_eq!(source("", EMAILS), "ada@mail.test; desk@mail.test");
    assert_eq!(source("div", EMAILS), "ada@mail.test");
    assert_eq!(source("", IMAGES), "https://example.test/1.jpg");
    assert_eq!(source("a", IMAGES), "https://example.test/2.jpg");
    let secret = cell("<dl><dt>Password</dt><dd><b>hunter</b></dd></dl>", wanted("x", Some("dd"), Some("html")));
    assert_eq!(secret, "[masked]");
}

#[test]
fn each_link_comes_once() {
    let html = "<ul><li><a href=/1><img></a><a href=/1>One</a><li><a href=#top>Up</a><a href=/2>Two</a></ul>";
    for selector in ["ul", "a"] {
        let links = links(&Page::from_html_selecting(html, &[selector]), selector);
        let links: Vec<_> = links.iter().map(|link| (link.text.as_str(), link.address.expose())).collect();
        assert_eq!(links, [("One", "https://example.test/1"), ("Two", "https://example.test/2")]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_markup_gives_filled_facts_with_unique_names(
        html in "(</?(dl|dt|dd|table|tr|th|td|p|b|br|label|h1|div itemscope|i itemprop=a|input)>|é: |語|&#x;| ){0,60}",
        text in "(<|>|&|#|x|;|é|p|9){0,12}",
    ) {
        let html = format!(r#"<script type="application/ld+json">{{"@type":"A","b":"{text}"}}</script>{html}"#);
        let query = RecordQuery { facts: true, page: vec![wanted("é", None, None)], ..RecordQuery::default() };
        let facts = search(&html, query).facts;
        let names: HashSet<_> = facts.iter().map(|fact| &fact.name).collect();
        prop_assert_eq!(names.len(), facts.len());
        prop_assert!(facts.iter().all(|fact| !fact.value.is_empty()));
    }
}
