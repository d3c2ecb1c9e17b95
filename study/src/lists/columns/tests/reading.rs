//! All that a person reads off a row, as they read it.

use listwright_protocol::lists::ListQuery;

use super::{cards, cells, column, read_rows, rows_of};
use crate::lists::testing::{each, lines};

#[test]
fn a_cell_and_a_card_read_prices_alike() {
    let prices = [
        "<span>£7<sup>25</sup></span>",
        "<span style='text-decoration:line-through'>£9.00</span> <span>£8.00</span>",
        "<span>£3.10</span>",
    ];
    for html in [cells("price", &prices), cards(&prices)] {
        let lines = rows_of(&html);
        assert_eq!(column(&lines, "price"), ["£7.25", "£8.00", "£3.10"]);
        assert_eq!(column(&lines, "old price"), ["", "£9.00", ""]);
    }
    assert_eq!(column(&rows_of(&cells("Fee", &["$5<br>10", "€6<sup>50</sup>"])), "Fee"), ["$5 10", "€6.50"]);
}

#[test]
fn readings_and_footnotes_stay_out_and_emoji_stay_in() {
    let values = [
        "<ruby>港<rp>(</rp><rt>みなと</rt></ruby>の灯",
        "Oslo<sup><a href='#n'>[3]</a></sup>",
        "410<a href='#n' style='vertical-align:super'>2</a>",
        "Fair wind <img alt='⛵' src='/e.png'> today",
        "10<sup>3</sup> m<sup>2</sup>",
    ];
    let wanted = ["港の灯", "Oslo", "410", "Fair wind ⛵ today", "10³ m2"];
    assert_eq!(column(&rows_of(&cells("Log", &values)), "Log"), wanted);
    let titles: String = values.iter().map(|value| format!("<div class=row><h3>{value}</h3></div>")).collect();
    assert_eq!(rows_of(&titles)[1..], wanted);
}

#[test]
fn a_raised_mark_never_joins_a_number_and_a_wrapped_emoji_stays() {
    let values =
        ["77<sup>b)</sup>", "77<sup>1,4</sup>", "<sup>2</sup>77", "Calm <i><img alt='🌊' src='/e.png'></i> sea"];
    let wanted = ["77", "77¹,⁴", "²77", "Calm 🌊 sea"];
    assert_eq!(column(&rows_of(&cells("Log", &values)), "Log"), wanted);
    let titles: String = values.iter().map(|value| format!("<div class=row><h3>{value}</h3></div>")).collect();
    assert_eq!(rows_of(&titles)[1..], wanted);
}

#[test]
fn tags_are_one_column_whatever_their_classes() {
    let tags = ["<i class=red>old hull</i><i class=blue>wood</i>", "<i class=blue>wood</i>", "<i class=teal>new</i>"];
    let tags = tags.map(|tags| format!("<p class=tags>{tags}</p>").replace("<i ", "<span ").replace("</i>", "</span>"));
    let tags = tags.each_ref().map(String::as_str);
    for html in [cells("tags", &tags), cards(&tags)] {
        assert_eq!(column(&rows_of(&html), "tags"), ["old hull, wood", "wood", "new"]);
    }
}

#[test]
fn an_icon_gives_its_state() {
    let icon = |class: &str| format!("<span><svg class='glyph {class}'></svg></span>");
    let (moored, away) = (icon("green glyph-moored"), icon("red glyph-away"));
    let icons = [moored.as_str(), &away, &moored, &moored];
    assert_eq!(column(&rows_of(&cards(&icons)), "state"), ["moored", "away", "moored", "moored"]);
    assert_eq!(column(&rows_of(&cells("Where", &icons)), "Where"), ["moored", "away", "moored", "moored"]);
    assert_eq!(
        column(&rows_of(&cards(&["<i title=Insured></i>", "", "<i title=Insured></i>"])), "state"),
        ["Insured", "", "Insured"]
    );
    assert_eq!(rows_of(&cards(&[moored.as_str(); 4]))[0], "title");
}

#[test]
fn a_tick_or_a_cross_is_its_cell_s_answer() {
    let (tick, cross) = ("<i class='ico ico-tick good'></i>", "<svg class='ico ico-x bad'></svg>");
    assert_eq!(column(&rows_of(&cells("Power", &[tick, cross, tick, tick])), "Power"), ["✓", "✗", "✓", "✓"]);
    assert_eq!(column(&rows_of(&cells("Power", &[tick, "", tick, ""])), "Power"), ["✓", "", "✓", ""]);
}

#[test]
fn an_address_element_is_a_place() {
    let places = ["<address>Kai 4, 24103 Kiel</address>", "<address>Am Dock 17, 26382 Jade</address>"].repeat(2);
    assert_eq!(rows_of(&cards(&places))[0], "title|address");
}

#[test]
fn a_word_for_by_names_the_author() {
    let bylines = ["Ute Lang", "Jo Berg", "Ida Roth"].map(|name| format!("<p>Par <b class=x>{name}</b></p>"));
    assert_eq!(rows_of(&cards(&bylines.each_ref().map(String::as_str)))[0], "title|author");
}

#[test]
fn the_moment_behind_a_relative_date_has_a_column() {
    let ways = [
        ("<time datetime='2031-04-02T09:30:00Z'>vor 3 Tagen</time>", "2031-04-02T09:30:00Z"),
        ("<a href='/log' title='Logged on 2 April 2031 09:30'>3 days ago</a>", "2 April 2031 09:30"),
        ("<span data-time='1932888600'>hier</span>", "2031-04-02T09:30:00Z"),
    ];
    for (markup, moment) in ways {
        assert_eq!(column(&rows_of(&cells("Seen", &[markup; 3])), "Seen exact"), [moment; 3]);
    }
}

#[test]
fn a_heading_over_a_group_is_a_column_of_its_rows() {
    let group = |heading: &str| format!("<h2>{heading}</h2><ul>{}</ul>", each(1..=2, "<li class=row><b>Boat #</b>"));
    let lines = rows_of(&(group("Quay: North (2 boats)") + &group("Quay: South (2 boats)")));
    assert_eq!(column(&lines, "Quay"), ["North", "North", "South", "South"]);
    assert_eq!(rows_of(&group("Our boats"))[0].split('|').count(), 1);
}

#[test]
fn typed_text_is_one_value_however_it_is_marked_up() {
    let line = "The harbour master closed the north quay for repairs this week";
    let posts = [
        format!("<div class=said>{line}, <a href='/a'>he says</a><div>{line} again</div></div>"),
        format!("<div class=said><div>{line} too</div></div>"),
        format!("<div class=said><div>{line}.</div><div>{line}!</div><div>{line}?</div></div>"),
    ];
    let lines = rows_of(&cards(&posts.each_ref().map(String::as_str)));
    assert!(lines[3].contains(&format!("{line}. {line}! {line}?")), "{lines:#?}");
}

#[test]
fn a_picture_is_found_wherever_the_page_keeps_it() {
    let ways = [
        "<img src='/spin.gif' data-big='/b/#.webp'>",
        "<div style='background:url(/b/#.webp)'></div>",
        "<div data-bg='b/#.webp'></div>",
        "<picture><source srcset='/b/#.webp 2x, /c/#.webp'><img src='data:'></picture>",
        "<picture><source media='print' srcset='/c/#.webp'><source srcset='/b/#.webp'><img src='data:'></picture>",
    ];
    for markup in ways {
        let lines = rows_of(&each(1..=3, &format!("<div class=row>{markup}<h3>Boat #</h3></div>")));
        assert_eq!(column(&lines, "image"), ["/b/1.webp", "/b/2.webp", "/b/3.webp"]);
    }
    let hovering = each(1..=3, "<div class=row><img src='/a/#.png' data-zoom='/z/#.png'><h3>Boat #</h3></div>");
    assert_eq!(column(&rows_of(&hovering), "image")[0], "/a/1.png");
}

#[test]
fn a_popup_has_its_address_and_a_deletion_has_none() {
    let rows = |script: &str| {
        rows_of(&each(
            1..=3,
            &format!("<div class=row><h3><a href='javascript:;' onclick=\"{script}\">Boat #</a></h3></div>"),
        ))
    };
    assert_eq!(column(&rows("ikkuna('boat.php?n=#', 640, 480)"), "link")[1], "/boat.php?n=2");
    assert_eq!(column(&rows("showCard('boat.php?n=#', 400); return false"), "link")[1], "/boat.php?n=2");
    assert_eq!(
        [rows("if (confirm('x')) location='/drop/#'"), rows("open('/b?n=' + #)")].map(|lines| lines[0].clone()),
        ["title"; 2]
    );
}

#[test]
fn a_fetched_page_with_a_stand_in_is_doubted() {
    let recipe = read_rows(&cards(&["<p>a@b.test</p>"; 3]), ListQuery::default()).list.map(|list| list.recipe);
    let is_doubted = |value: &str| {
        let query = ListQuery { recipe: recipe.clone(), ..ListQuery::default() };
        read_rows(&cards(&["<p>a@b.test</p>", value]), query).list.unwrap().has_stand_in
    };
    let values = ["<p><a data-mail='x1'>hidden</a></p>", "<p>[mail]</p>", "<p><b class=new>c@d.test</b></p>"];
    assert_eq!(values.map(is_doubted), [true, true, false]);
}

#[test]
fn a_row_gains_the_fields_of_its_own_record_and_no_secret() {
    let record = |id, name: &str, beam| serde_json::json!({ "id": id, "name": name, "hull": { "beam": beam }, "password": "hunter22" });
    let boats = [
        record(12, "Morning Star", 4),
        record(11, "Grey Heron", 3),
        record(13, "Wild Goose", 5),
        record(14, "Wild Goose", 6),
        record(15, "Sea Holly", 2),
    ];
    let replies = vec!["not json".to_owned(), serde_json::json!({ "boats": boats }).to_string()];
    let html = ["Grey Heron", "Morning Star", "Wild Goose", "Unlisted", "Sea Holly"]
        .map(|name| format!("<div class=row><h3>{name}</h3></div>"));
    let lines = lines(&read_rows(&html.concat(), ListQuery { data: true, replies, ..ListQuery::default() }));
    let wanted = [
        "title|id|hull.beam|password",
        "Grey Heron|11|3|[masked]",
        "Morning Star|12|4|[masked]",
        "Wild Goose|||",
        "Unlisted|||",
    ];
    assert_eq!(lines[..5], wanted);
}

#[test]
fn a_header_that_spans_into_the_data_keeps_the_values_in_their_columns() {
    let rows = "<tr class=row><td>5<td>9<tr class=row><td>Skiff<td>1<td>2<tr class=row><td>Yawl<td>3<td>4";
    let lines = rows_of(&format!("<table><tr><th rowspan=2>Limit<th>May<th>June{rows}</table>"));
    assert_eq!(lines[..3], ["Limit|May|June", "Limit|5|9", "Skiff|1|2"]);
}

#[test]
fn tags_that_no_class_calls_so_are_one_value() {
    let run = |tags: &str| tags.split(' ').map(|tag| format!("<span class=r4>{tag}</span>")).collect::<String>();
    let runs = ["oak", "oak pine", "pine teak", "teak"].map(|tags| format!("<div>{}</div>", run(tags)));
    let runs = runs.each_ref().map(String::as_str);
    assert_eq!(rows_of(&cells("Wood", &runs))[..3], ["Name|Wood", "Boat 0|oak", "Boat 1|oak, pine"]);
    assert_eq!(rows_of(&cards(&runs))[..3], ["title|tags", "Boat 0|oak", "Boat 1|oak, pine"]);
}

#[test]
fn tags_that_only_a_later_page_has_are_one_column() {
    let page = |tags: &dyn Fn(usize) -> usize| {
        let row = |at: usize| {
            let chips = ["rope", "sail", "tar"][..tags(at)].iter().map(|tag| format!("<a href='/t/{tag}'>{tag}</a>"));
            let chips: String = chips.collect();
            format!("<li><h3><a href='/n/{at}'>Refit of ketch {at}</a></h3><p class=labels>{chips}</p><i>Dock {at}</i>")
        };
        format!("<ul>{}</ul>", (0..8).map(row).collect::<String>())
    };
    let later = crate::lists::testing::read_after(&page(&|_| 0), &page(&|at| at % 4));
    assert_eq!(
        column(&crate::lists::testing::lines(&later), "tags")[..4],
        ["", "rope", "rope, sail", "rope, sail, tar"]
    );
}

#[test]
fn a_lone_lookalike_on_an_empty_page_is_no_row() {
    let entry = |inside: &str| format!("<div class=entry><div class=body>{inside}</div></div>");
    let rows: String = (0..6).map(|at| entry(&format!("<h3>Refit {at}</h3><time>2031-04-1{at}</time>"))).collect();
    let list = |rows: &str| format!("<div class=entries>{rows}</div>");
    let later = |inside: &str| crate::lists::testing::read_after(&list(&rows), &list(&entry(inside))).list.is_some();
    assert!(later("<h3>Refit 9</h3>"));
    assert!(!later("<a href='/yard'><img src='/yard.png'></a>"));
}
