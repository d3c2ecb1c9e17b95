//! Roles, names, and the names of the first release.

use listwright_protocol::lists::{ListQuery, Recipe};

use super::{asking, cells, column, read_rows, rows_of};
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
