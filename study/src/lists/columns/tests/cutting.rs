use listwright_protocol::lists::{Field, Kind, ListQuery};

use super::{column, rows_of};
use crate::lists::testing::{cards, each, lines, read_after, read_with, site, table};

/// The names and the first row of five rows made from one pattern.
#[track_caller]
fn cuts(row: &str, names: &str, first: &str) {
    let lines = table(&each(1..=5, &format!("<div class=row>{row}</div>")));
    assert_eq!(lines.get(..2), Some(&[names.to_owned(), first.to_owned()][..]));
}

fn rows(rows: &[&str]) -> String {
    rows.iter().enumerate().map(|(at, row)| format!("<div class=row><h3>Item {at}</h3>{row}</div>")).collect()
}

#[test]
fn controls_and_labels_are_not_columns() {
    cuts(
        "<h3>Lamp #</h3><div>Sold by <span>Shop #</span></div><button>Add to cart</button>",
        "title|Sold by",
        "Lamp 1|Shop 1",
    );
    cuts("<h3>Lamp #</h3><p><b>Size:</b> # cm</p><dl><dt>Colour<dd>Red</dl>", "title|Size|Colour", "Lamp 1|1 cm|Red");
    cuts(
        "<h3><a href='/#'>Lamp #</a></h3><p>Text #</p><a href='/#'>Find out why</a>",
        "title|subtitle|link",
        "Lamp 1|Text 1|/1",
    );
    cuts("<h3>Lamp #</h3><div><div>#0</div><div>Votes</div></div>", "title|votes", "Lamp 1|10");
}

#[test]
fn a_value_that_happens_to_be_constant_stays() {
    cuts(
        "<span class=status>Open</span><h3>Bug #</h3><span class=team>Core</span>",
        "status|title|team",
        "Open|Bug 1|Core",
    );
}

#[test]
fn inline_markup_does_not_split_a_value() {
    cuts(
        "<h3>Big <mark>oak</mark> tray #</h3><p>An <b>oak</b> tray for <em>tea</em> #</p>",
        "title|subtitle",
        "Big oak tray 1|An oak tray for tea 1",
    );
    cuts("<h3>Tray #</h3><div><span>$</span><span>1#</span><sup>99</sup></div>", "title|price", "Tray 1|$11.99");
    cuts("<h3>Tray #</h3><div>1#<sup>€95</sup></div>", "title|price", "Tray 1|11.95€");
    cuts("<h3>Tray #</h3><div>1#<small>,50</small> €</div>", "title|price", "Tray 1|11,50 €");
    cuts(
        "<h3>Tray #</h3><div><span class=sr>$#.99</span><span aria-hidden=true><i>$</i><b>#</b><i>99</i></span></div>",
        "title|price",
        "Tray 1|$1.99",
    );
}

#[test]
fn a_number_with_some_digits_marked_stays_whole() {
    let rows = each(1..=5, "<tr><td>Valve #<td><b>40</b>1#<td>Bay 7<em>#</em>");
    let lines = table(&format!("<table><thead><tr><th>Part<th>Number<th>Place<tbody>{rows}</table>"));
    assert_eq!(lines[..2], ["Part|Number|Place", "Valve 1|4011|Bay 71"]);
}

#[test]
fn a_missing_field_leaves_a_gap() {
    let (town, date) = ("<span>Oslo</span>", "<span>2024-05-01</span>");
    assert_eq!(
        table(&rows(&[&format!("{town}{date}"), date, town]))[1..],
        ["Item 0|Oslo|2024-05-01", "Item 1||2024-05-01", "Item 2|Oslo|"]
    );
    let (seller, stock) = ("<p class='text-sm text-gray'>Ann</p>", "<p class='text-sm text-green'>Few</p>");
    assert_eq!(
        table(&rows(&[stock, &format!("{seller}{stock}"), seller]))[1..],
        ["Item 0||Few", "Item 1|Ann|Few", "Item 2|Ann|"]
    );
    let (name, town) = ("<p>Ann Lee</p>", "<p>Oslo</p>");
    assert_eq!(table(&rows(&[&format!("{name}{town}"), town, name]))[2..], ["Item 1||Oslo", "Item 2|Ann Lee|"]);
    let pair = |label, value| format!("<div><span>{label}</span><span>{value}</span></div>");
    let (beds, baths) = (pair("Beds", 3), pair("Baths", 2));
    let both = beds.clone() + &baths;
    assert_eq!(table(&rows(&[&both, &baths, &both, &both]))[..3], ["title|Beds|Baths", "Item 0|3|2", "Item 1||2"]);
}

#[test]
fn a_sale_price_shares_the_column_of_the_others() {
    let sale = "<del><span class=amount>$9.00</span></del><ins class=sale>$7.00</ins>";
    let lines = table(&rows(&["<span class=amount>$5.00</span>", sale, "<span class=amount>$6.00</span>"]));
    assert_eq!(lines, ["title|price|old price", "Item 0|$5.00|", "Item 1|$7.00|$9.00", "Item 2|$6.00|"]);
}

#[test]
fn tags_and_paragraphs_are_one_cell_each() {
    let tags = |count| format!("<div class=tags>{}</div>", each(1..=count, "<a class=tag href='/t#'>t#</a> "));
    assert_eq!(table(&rows(&[&tags(3), &tags(1), &tags(2)]))[1], "Item 0|t1, t2, t3");
    let body = |count| {
        format!(
            "<div class=body>{}</div>",
            each(
                1..=count,
                "<p>This is paragraph # of a remark that goes on for a good while longer than a title would, with a <a href='/x'>link</a>.</p>"
            )
        )
    };
    assert_eq!(table(&rows(&[&body(3), &body(1), &body(2)]))[0], "title|description");
}

#[test]
fn a_field_first_seen_later_gets_a_column_of_its_own() {
    let later = "<ul class=results><li class=item><h3><a href='/p/9'>Tray</a></h3><span class=badge>New</span> <b class=price>$9.50</b></li></ul>";
    let reading = read_after(&cards(1..=5), later);
    assert_eq!(lines(&reading), ["title|badge|price|link", "Tray|New|$9.50|/p/9"]);
    let key = |reading: listwright_protocol::lists::Reading| {
        reading.list.unwrap().columns.into_iter().find(|column| column.name == "badge").unwrap().key
    };
    let mixed = later.replace("</ul>", &cards(6..=7).replace("<ul class='results'>", ""));
    assert_eq!(key(read_after(&cards(1..=5), &mixed)), key(reading));
}

#[test]
fn spans_and_stacked_headers_keep_values_in_their_columns() {
    let html = "<table><thead><tr><th rowspan=2>Region<th colspan=2>Sales<tr><th>Q1<th>Q2</thead>\
        <tr><th rowspan=2>North<td>1<td>2<tr><td>3<td>4<tr><th>South<td colspan=2>none<tr><th>East<td><td>8</table>";
    assert_eq!(table(html), ["Region|Sales Q1|Sales Q2", "North|1|2", "North|3|4", "South|none|", "East||8"]);
}

#[test]
fn a_cell_stays_whole_and_gains_columns_for_its_parts() {
    let row = "<tr><td><input type=checkbox><td><div class=name>Ann #</div><div class=email>a#@x.test</div><td>Oslo <b>#</b>, Norway<td><button>Edit</button>";
    let lines = table(&format!("<table><tr><th><th>User<th>Town<th>Actions{}</table>", each(1..=4, row)));
    assert_eq!(lines[..2], ["User|User name|User email|Town", "Ann 1 a1@x.test|Ann 1|a1@x.test|Oslo 1, Norway"]);
}

#[test]
fn a_header_kept_apart_still_names_the_columns() {
    let blocks = format!(
        "<div class=line><div>Code</div><div>Name</div><div>Units</div></div>{}",
        each(1..=5, "<div class=line><div>A-#</div><div>Ann #</div><div>#0</div></div>")
    );
    assert_eq!(table(&blocks)[..2], ["Code|Name|Units", "A-1|Ann 1|10"]);
    let tables = format!(
        "<div><table><tr><th>Code<th>Name</table></div><div><table>{}</table></div>",
        each(1..=5, "<tr><td>A-#<td>Ann #")
    );
    assert_eq!(table(&tables)[..2], ["Code|Name", "A-1|Ann 1"]);
}

#[test]
fn a_lazy_image_is_the_one_that_it_will_show() {
    cuts(
        "<img src='/blank.gif' data-src='img/#.jpg'><h3>Lamp #</h3><p>$#.00</p>",
        "title|price|image",
        "Lamp 1|$1.00|/img/1.jpg",
    );
}

#[test]
fn a_secret_column_is_masked_under_any_field_name() {
    let html =
        site(&format!("<table><tr><th>User<th>Password{}</table>", each(1..=3, "<tr><td>ann#<td class=p>hunter#")));
    let field = Field { name: "x".into(), description: None, kind: None, selector: Some(".p".into()) };
    assert_eq!(lines(&read_with(&html, &ListQuery::default()))[1], "ann1|[masked]");
    assert_eq!(lines(&read_with(&html, &ListQuery { fields: vec![field], ..ListQuery::default() }))[1], "[masked]");
}

#[test]
fn fields_are_found_by_name_type_or_selector_and_never_guessed() {
    let field = |name: &str, kind, selector: Option<&str>| Field {
        name: name.into(),
        description: None,
        kind,
        selector: selector.map(str::to_owned),
    };
    let fields = vec![
        field("cost", Some(Kind::Money), None),
        field("product_name", None, None),
        field("shipping price", Some(Kind::Money), None),
        field("url", None, None),
        field("brand", None, None),
        field("path", None, Some("a@href")),
        field("isbn", None, None),
        field("weight", None, Some(".weight")),
    ];
    let reading = read_with(&site(&cards(1..=3)), &ListQuery { fields, ..ListQuery::default() });
    assert_eq!(lines(&reading)[..2], ["cost|product_name|url|brand|path", "$1.50|Oak tray 1|/p/1|Maker 1|/p/1"]);
    assert_eq!(reading.list.unwrap().unmatched, ["shipping price", "isbn", "weight"]);
}

#[test]
fn values_left_out_at_a_limit_are_told_of() {
    let is_cut = |html: String| {
        read_with(&site(&html), &ListQuery { selector: Some(".row".into()), ..ListQuery::default() }).clipped
    };
    let links = |count| format!("<div class=row>{}</div>", each(1..=count, "<a href='/#'></a>") + "Tray").repeat(2);
    assert_eq!([249, 300].map(links).map(is_cut), [false, true]);
    let cells = |column| {
        let row = format!("<tr class=row><td>Ann #<td aria-colindex={column}>#");
        format!("<table>{}</table>", each(1..=3, &row))
    };
    assert_eq!([2000, 2001].map(cells).map(is_cut), [false, true]);
}

#[test]
fn a_price_range_is_one_value() {
    cuts(
        "<h3>Tray #</h3><p><span><i>$</i>#.00</span> – <span><i>$</i>#9.00</span></p>",
        "title|price",
        "Tray 1|$1.00 – $19.00",
    );
    let prices =
        ["<b class=deal>£4</b><i> – £9</i>", "<i>£7</i>", "<b class=deal>£3</b>", "<b class=deal>£5 –</b> <i>£8</i>"];
    let lines = rows_of(&super::cards(&prices.map(|price| format!("<p>{price}</p>")).each_ref().map(String::as_str)));
    assert_eq!(column(&lines, "price"), ["£4 – £9", "£7", "£3", "£5 – £8"]);
}

#[test]
fn a_discount_is_no_end_of_a_range() {
    let prices =
        ["<p><b class=price>£4</b> <i class=cut>-£9</i></p>", "<p><b class=price>£40</b> <i class=cut>- £9</i></p>"];
    assert_eq!(column(&rows_of(&super::cards(&prices)), "price"), ["£4", "£40"]);
}

#[test]
fn unnamed_values_are_named_for_what_they_are() {
    cuts(
        "<h3>Cook #</h3><p>Inn # Ltd</p><p>Town #, TX</p><p>+1 555 010 220#</p><p><i class=icon-eye></i> #0</p>",
        "title|company|location|phone|views",
        "Cook 1|Inn 1 Ltd|Town 1, TX|+1 555 010 2201|10",
    );
    cuts("<h3>Flat #</h3><div><i>Beds</i><i>#</i><i>Floor</i><i>#0</i></div>", "title|Beds|Floor", "Flat 1|1|10");
}

#[test]
fn a_header_is_named_without_its_sort_icon_and_its_tick_box() {
    let header = "<tr><th><input type=checkbox title='Select all'></th><th><i class=icons>arrow_upward</i>Name</th><th>Room</th></tr>";
    let rows = each(1..=4, "<tr><td><input type=checkbox></td><td>Member #</td><td>#01</td></tr>");
    assert_eq!(table(&format!("<table>{header}{rows}</table>"))[0], "Name|Room");
}

#[test]
fn a_label_with_an_empty_value_is_no_value_itself() {
    let card = |city: &str| {
        format!(
            "<div class=card><p><b>Name</b><span>Member #</span></p><p><b>City</b><span>{city}</span></p><p><b>Room</b><span>#01</span></p></div>"
        )
    };
    let rows = table(&(each(1..=4, &card("Town #")) + &each(5..=5, &card(""))));
    assert_eq!([&rows[0], &rows[5]], ["Name|City|Room", "Member 5||501"]);
}

#[test]
fn a_header_with_a_changing_count_keeps_its_column() {
    let page = |titles: &str| format!("<table><tr>{titles}{}</table>", each(1..=4, "<tr><td>Boat #<td>#0<td>#5"));
    let keys = |reading: listwright_protocol::lists::Reading| -> Vec<_> {
        reading.list.unwrap().columns.into_iter().map(|column| column.key).collect()
    };
    let first = page("<th><a href='?sort'>Navn</a> 1–4 av 8<th>Uke 1<th>Uke 2");
    let (before, after) = (
        keys(read_after(&first, &first)),
        keys(read_after(&first, &page("<th><a href='?sort'>Navn</a> 5–8 av 8<th>Uke 1<th>Uke 3"))),
    );
    assert_eq!(before[0], after[0]);
    assert!(!before.contains(&after[2]), "another week is another column");
}

#[test]
fn a_headed_column_stays_though_it_is_all_one_button() {
    let rows = each(1..=4, "<tr><td>Boat #<td>#0<td><button>Just now</button>");
    assert_eq!(
        table(&format!("<table><tr><th>Name<th>Berth<th>Seen{rows}</table>"))[..2],
        ["Name|Berth|Seen", "Boat 1|10|Just now"]
    );
}
