use listwright_protocol::Code;
use listwright_protocol::state::{HeldReply, StateQuery};
use serde_json::json;

use super::*;

fn books(numbers: std::ops::Range<u32>) -> Value {
    numbers
        .map(|n| json!({ "id": n, "title": format!("Book {n}"), "author": { "name": format!("Writer {n}") } }))
        .collect()
}

fn holding(roots: Value, replies: &[(&str, Value)]) -> Holding {
    let reply = |(url, json): &(&str, Value)| HeldReply {
        url: format!("https://a.test{url}"),
        sent: String::new(),
        json: json.to_string(),
    };
    Holding { roots: roots.to_string(), replies: replies.iter().map(reply).collect(), ..Holding::default() }
}

fn at(holding: &Holding, path: &str) -> HeldQuery {
    HeldQuery { holding: Some(holding.clone()), query: StateQuery { path: path.into(), ..StateQuery::default() } }
}

fn listed(holding: &Holding) -> Vec<String> {
    sources(std::slice::from_ref(holding)).iter().map(|source| format!("{} {}", source.path, source.rows)).collect()
}

#[test]
fn lists_are_found_in_any_layout_and_each_path_gives_its_rows() {
    let by_id: Map<_, _> =
        (0..9).map(|n| (format!("k{n}"), json!({ "name": format!("Name {n}"), "age": n }))).collect();
    let edges: Vec<_> =
        books(50..56).as_array().unwrap().iter().map(|node| json!({ "cursor": "c", "node": node })).collect();
    let state = holding(
        json!({
            "redux": { "flags": [1, 2, 3, 4, 5, 6], "people": { "entities": by_id }, "shelf": books(0..40) },
            "react": { "Shelf": { "props": { "books": books(0..40) } } },
            "queries": { "feed": { "pages": [{ "rows": books(100..110) }, { "rows": books(110..120) }] } },
            "window": { "app": { "edges": edges }, "settings": { "theme": "dark" } },
        }),
        &[],
    );
    let wanted =
        ["redux.shelf 40", "queries.feed.pages[*].rows 20", "redux.people.entities[*] 9", "window.app.edges[*].node 6"];
    assert_eq!(listed(&state)[..4], wanted);
    assert!(listed(&state).contains(&"window.settings 1".into()));
    for source in sources(std::slice::from_ref(&state)) {
        assert_eq!(table(&at(&state, &source.path), None).unwrap().rows.len(), source.rows, "{}", source.path);
    }
    assert_eq!(table(&at(&state, "redux.shelf"), None).unwrap().columns, ["id", "title", "author.name"]);
    assert_eq!(table(&at(&state, "redux.people.entities[*]"), None).unwrap().rows[1], ["k1", "Name 1", "1"]);
}

#[test]
fn a_graphql_cache_becomes_a_list_for_each_type() {
    let book = |id: u32| json!({ "__typename": "Book", "id": id, "by": { "__ref": "Person:1" } });
    let cache = json!({ "Book:1": book(1), "Book:2": book(2), "Person:1": { "__typename": "Person", "name": "Ada" }, "ROOT_QUERY": {} });
    let state = holding(json!({ "apollo": cache }), &[]);
    assert_eq!(listed(&state)[0], "apollo.Book 2");
    assert_eq!(read(&at(&state, "apollo.Book[*].by.name"), None).unwrap().data, json!(["Ada", "Ada"]));
}

#[test]
fn pages_of_one_endpoint_are_one_source_in_order_and_without_their_overlap() {
    let replies = [
        ("/api?kind=new&page=2&_=8", json!({ "rows": books(9..20) })),
        ("/api?kind=new&page=1&_=7", json!({ "rows": books(0..10) })),
        ("/api?kind=old&page=1", json!({ "rows": books(70..75) })),
    ];
    let state = holding(json!({}), &replies);
    assert_eq!(listed(&state)[..2], [r#"replies["/api"].rows 20"#, r#"replies["/api #2"].rows 5"#]);
    assert_eq!(read(&at(&state, r#"replies["/api"].rows"#), None).unwrap().data, books(0..20));
}

#[test]
fn a_cursor_within_json_turns_the_page_and_a_numeric_filter_chooses_a_list() {
    let replies = [
        ("/rpc?input=%7B%22tag%22:%22new%22%7D", json!({ "rows": books(0..10) })),
        ("/rpc?input=%7B%22tag%22:%22new%22,%22cursor%22:%22c2%22%7D", json!({ "rows": books(10..20) })),
        ("/api?brand=3", json!({ "rows": books(30..35) })),
        ("/api?brand=3&page=2", json!({ "rows": books(35..38) })),
        ("/api?brand=7", json!({ "rows": books(40..44) })),
    ];
    let wanted = [r#"replies["/rpc"].rows 20"#, r#"replies["/api"].rows 8"#, r#"replies["/api #2"].rows 4"#];
    assert_eq!(listed(&holding(json!({}), &replies))[..3], wanted);
}

#[test]
fn a_table_is_whole_only_when_the_end_was_seen_and_nothing_missed() {
    use StateGap::*;
    let page = |rows, more: Value| {
        let mut page = more;
        page["rows"] = books(rows);
        page
    };
    let cases = [
        (vec![("/a", page(0..5, json!({})))], None),
        (vec![("/a", page(0..5, json!({ "meta": { "total": 9 } })))], Some(ShortOfStated)),
        (vec![("/a", page(0..5, json!({ "next": "c5" })))], Some(MoreToLoad)),
        (
            vec![("/a", page(0..5, json!({ "next": "c5" }))), ("/a?cursor=c5", page(5..10, json!({ "next": null })))],
            None,
        ),
        (vec![("/a?cursor=c5", page(5..10, json!({ "next": null })))], Some(MissedReplies)),
        (vec![("/a?page=1", page(0..5, json!({}))), ("/a?page=2", page(5..10, json!({})))], Some(MoreToLoad)),
        (vec![("/a?page=1", page(0..5, json!({}))), ("/a?page=2", page(5..8, json!({})))], None),
        (vec![("/a?page=1", page(0..5, json!({}))), ("/a?page=3", page(10..12, json!({})))], Some(MissedReplies)),
        (vec![("/a?offset=0", page(0..5, json!({}))), ("/a?offset=10", page(10..12, json!({})))], Some(MissedReplies)),
    ];
    for (replies, gap) in cases {
        assert_eq!(
            table(&at(&holding(json!({}), &replies), r#"replies["/a"].rows"#), None).unwrap().gap,
            gap,
            "{replies:?}"
        );
    }
    let store =
        holding(json!({ "redux": { "shelf": books(0..5) } }), &[("/a", page(0..5, json!({ "hasMore": true })))]);
    assert_eq!(table(&at(&store, "redux.shelf"), None).unwrap().gap, Some(MoreToLoad));
    let cart = holding(json!({ "redux": { "cart": { "items": books(0..3), "total": 149 } } }), &[]);
    assert_eq!(table(&at(&cart, "redux.cart.items"), None).unwrap().gap, None);
    let cut = holding(json!({ "redux": { "shelf": [{ "a": 1 }, { "a": 2 }, "[cut 98]"] } }), &[]);
    assert_eq!(listed(&cut)[0], "redux.shelf 100");
    assert_eq!(table(&at(&cut, "redux.shelf"), None).unwrap().gap, Some(TooLarge));
}

#[test]
fn no_path_steps_past_the_name_of_a_secret() {
    let state = holding(
        json!({ "window": { "app": { "token": "abc", "headers": [{ "name": "Cookie", "value": "abc" }] } } }),
        &[],
    );
    for path in ["app.token", "app.headers[0].value"] {
        assert_eq!(read(&at(&state, path), None).unwrap().data, "[masked]");
    }
    let fault = read(&at(&state, "app.tokn"), None).unwrap_err();
    assert!(fault.code == Code::NoMatch && fault.message.contains("token, headers"));
}

#[test]
fn a_large_value_is_cut_to_a_reply_and_says_how_to_get_the_rest() {
    let state = holding(json!({ "redux": { "shelf": books(0..5000), "essay": "word ".repeat(50_000) } }), &[]);
    for path in ["redux", "redux.shelf", "redux.essay", "redux[*]"] {
        let excerpt = read(&at(&state, path), None).unwrap();
        assert!(excerpt.data.to_string().len() < 9000 && excerpt.cut.is_some(), "{path}");
    }
    let mut held = at(&state, "redux.shelf");
    held.query = StateQuery { keys: vec!["author.name".into()], offset: 4999, ..held.query };
    assert_eq!(
        read(&held, None).unwrap(),
        StateData { data: json!([{ "author.name": "Writer 4999" }]), total: 5000, cut: None }
    );
}

#[test]
fn elements_are_data_with_their_secrets_masked() {
    let html = r#"<meta name="csrf-token" content="0a1b2c3d4e"><dl data-api-key="0a1b2c3d4e"><dt>API key<dd><input value="0a1b2c3d4e"></dl><p>a<b>b</b></p>c"#;
    let page = Page::from_html_selecting(html, &["dl, p"]);
    let data = read(&at(&Holding::default(), "@dom(dl, p)"), Some(&page)).unwrap().data;
    assert_eq!(
        data,
        json!([{ "tag": "dl", "text": "API key", "data-api-key": "[masked]" }, { "tag": "p", "text": "ab" }])
    );
    assert!(!serde_json::to_string(&dom_rows(&page).unwrap()).unwrap().contains("0a1b"));
}
