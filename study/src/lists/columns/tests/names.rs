//! Roles, names, and the names of the first release.

use listwright_protocol::lists::{ListQuery, Recipe};

use super::{asking, cards, cells, column, read_rows, rows_of};
use crate::lists::testing::lines;

fn posts() -> String {
    let post = |(at, (title, author)): (usize, (&str, &str))| {
        format!(
            "<div class=row><h2><a href='/n/{at}'>{title}</a></h2><p>By {author} | 1{at} April 2031</p><p>Pier {at}</p>\
            <p>{title}, the harbour board said on Monday. It gave no reason, and no date for a further word.</p></div>"
        )
    };
    let posts = [
        ("North quay to close for repairs", "Ann Lee"),
        ("Ferry fares will rise in spring", "Bo Dahl"),
        ("New crane arrives from the south", "Cy Moor"),
        ("Pilots ask for a second launch", "Di Ward"),
    ];
    posts.into_iter().enumerate().map(post).collect()
}

#[test]
fn unnamed_values_are_found_by_their_roles() {
    let reading = read_rows(&posts(), asking(&["Titel", "author", "published", "summary", "price", "brand"]));
    assert!(lines(&reading)[1].starts_with("North quay to close for repairs|By Ann Lee|10 April 2031|North quay"));
    assert_eq!(reading.list.unwrap().unmatched, ["price", "brand"]);
}

#[test]
fn a_header_in_another_language_is_its_role() {
    let reading = read_rows(&cells("Hersteller", &["Dahl", "Moor"]), asking(&["brand", "author"]));
    assert_eq!(lines(&reading), ["brand", "Dahl", "Moor"]);
}

#[test]
fn a_header_is_named_without_its_count() {
    let name = |header| rows_of(&cells(header, &["1", "2"]))[0].clone();
    assert_eq!(
        ["Berth 1–2 of 90", "Berth (90)", "Fee (2031)"].map(name),
        ["Name|Berth", "Name|Berth", "Name|Fee (2031)"]
    );
    assert_eq!(name("Depth[2]"), "Name|Depth");
}

#[test]
fn the_names_of_the_first_release_still_work() {
    assert_eq!(column(&lines(&read_rows(&posts(), asking(&["text"]))), "text")[1], "Pier 1");
    let stored: ListQuery = serde_json::from_str(r#"{"selector":null,"next":null,"fields":[],"recipe":null}"#).unwrap();
    let rerun = read_rows(&posts(), stored);
    assert_eq!(lines(&rerun)[0], "title|date|text|description|link");

    let mut recipe: serde_json::Value = serde_json::from_str(&rerun.list.as_ref().unwrap().recipe.text).unwrap();
    recipe["layout"]
        .as_object_mut()
        .unwrap()
        .retain(|key, _| ["is_table", "habits", "sections", "own_link", "names"].contains(&key.as_str()));
    let resumed =
        read_rows(&posts(), ListQuery { recipe: Some(Recipe { text: recipe.to_string() }), ..ListQuery::default() });
    assert_eq!(lines(&resumed), lines(&rerun));
}

#[test]
fn a_secret_stays_masked_under_a_new_name() {
    let html = crate::lists::testing::each(1..=4, "<div class=row><h3>Crew #</h3><p class=password>hunter#</p></div>");
    assert!(!rows_of(&html).concat().contains("hunter"));
}

#[test]
fn a_class_names_a_column_only_by_a_word_for_a_field() {
    let header = |class: &str| {
        let values = ["fresh paint", "new sails", "long keel"].map(|text| format!("<p class='{class}'>{text}</p>"));
        rows_of(&cards(&values.each_ref().map(String::as_str))).swap_remove(0)
    };
    assert_eq!(
        ["snug", "pad-loose xQzWk", "boat-features"].map(header),
        ["title|subtitle", "title|subtitle", "title|features"]
    );
}

#[test]
fn a_role_that_only_looks_speak_for_names_nothing_but_can_be_asked_for() {
    let html = cards(&["<p>First Mate</p>", "<p>Deck Hand</p>", "<p>Chief Cook</p>", "<p>Radio Officer</p>"]);
    assert_eq!(rows_of(&html)[0], "title|subtitle");
    assert_eq!(lines(&read_rows(&html, asking(&["company"])))[1], "First Mate");
}

#[test]
fn a_label_before_each_value_names_the_column_or_leaves_it_to_the_header() {
    let lines = rows_of(&cards(&["<p>Berth: 4</p><p>To: Ann</p>", "<p>Berth: 9</p><p>To: Bo</p>"]));
    assert_eq!(lines[..2], ["title|Berth|To", "Boat 0|Berth: 4|To: Ann"]);
    assert_eq!(
        column(&rows_of(&cells("State", &["Boat state: sunk", "Boat state: afloat"])), "State"),
        ["sunk", "afloat"]
    );
    assert_eq!(column(&rows_of(&cells("Mail", &["Re: ropes", "Re: oars"])), "Mail")[0], "Re: ropes");
    assert!(
        !rows_of(&cells("Door", &["Door password: hunter21", "Door password: hunter22"])).concat().contains("hunter")
    );
}

#[test]
fn a_label_with_no_value_does_not_name_the_price_after_it() {
    let lines = rows_of(&cards(&["<p><b>Brand:</b> <i>$4</i></p>", "<p><b>Brand:</b> <i>$9</i></p>"]));
    assert_eq!(lines[0], "title|price");
}

#[test]
fn a_date_is_not_named_for_an_event_that_some_rows_lack() {
    let line = |at: usize| {
        let event = if at == 5 { "sold" } else { "listed" };
        format!("<p>{event} <time>{} May 2031</time> via <a href='/u/{at}'>Yard {at}</a></p>", at + 1)
    };
    let values: Vec<_> = (0..8).map(line).collect();
    let lines = rows_of(&cards(&values.iter().map(String::as_str).collect::<Vec<_>>()));
    assert_eq!(column(&lines, "date")[5], "6 May 2031");
}

#[test]
fn the_higher_of_two_bare_prices_is_the_old_one() {
    let pair = |(one, other): (u32, u32)| format!("<p><span class=a>£{one}.00</span> <span class=b>£{other}.50</span>");
    let prices = |pairs: [(u32, u32); 3]| {
        let rows = cards(&pairs.map(pair).each_ref().map(String::as_str));
        column(&lines(&read_rows(&rows, asking(&["price"]))), "price")
    };
    assert_eq!(prices([(90, 45), (70, 61), (32, 19)]), ["£45.50", "£61.50", "£19.50"]);
    assert_eq!(prices([(90, 4), (70, 3), (32, 2)]), ["£90.00", "£70.00", "£32.00"]);
}

#[test]
fn the_only_column_that_tells_rows_apart_is_their_title() {
    let row = |name| format!("<div class=row><p class=x>{name}</p><p class=y>Pick a size</p></div>");
    let rows = ["Wool sock 2", "Trail cap", "Rain shell 3", "Dry bag"].map(row).concat();
    assert_eq!(column(&lines(&read_rows(&rows, asking(&["title"]))), "title")[1], "Trail cap");
}

#[test]
fn a_label_before_a_few_titles_does_not_name_them_all() {
    let row = |at: usize| {
        let pin = if at == 0 { "<span class=pin>Fastgjort:</span>" } else { "" };
        format!("<div class=row><h3>{pin} <a class=t href='/t/{at}'>Mooring rules, part {at}</a></h3></div>")
    };
    assert_eq!(column(&rows_of(&(0..8).map(row).collect::<String>()), "title")[7], "Mooring rules, part 7");
}

#[test]
fn a_date_that_one_odd_row_has_leaves_the_role_to_the_usual_one() {
    let row = |at: usize| {
        let odd = if at == 3 { "<p><time class=date>1 May 2020</time></p>" } else { "" };
        format!("<div class=row><h3><a href='/t/{at}'>Tide table {at}</a></h3>{odd}<b class=z>2031-04-1{at}</b></div>")
    };
    let reading = read_rows(&(0..9).map(row).collect::<String>(), asking(&["date"]));
    assert_eq!(column(&lines(&reading), "date")[8], "2031-04-18");
}

#[test]
fn the_text_in_the_one_open_row_is_not_pooled_with_its_captions() {
    let row = |at: usize| {
        let inside = "<div><p class=q>Sails on the morning tide</p><h5 class=r>Crew</h5><b class=s>None</b><i class=u>Log</i></div>";
        let inside = if at == 0 { inside } else { "" };
        format!(
            "<div class=row><button aria-expanded={}><b>Ketch {at}</b> <i>Dock {at}</i></button>{inside}</div>",
            at == 0
        )
    };
    let lines = rows_of(&(0..9).map(row).collect::<String>());
    assert!(lines[1].split('|').any(|cell| cell == "Sails on the morning tide"), "{lines:#?}");
}
