use std::io::Read;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::store::testing::{batch, store, stored};

/// The file's bytes, and what was cut.
fn export(
    columns: &[&str],
    rows: &[&[&str]],
    format: Format,
    shape: &Shape,
    bom: Option<bool>,
) -> (Vec<u8>, Option<String>) {
    let (home, store) = store();
    let table = Table::new(stored(&store, batch(columns, rows)), shape).unwrap();
    let order = Order::new(&Places { output: home.path().into(), roots: vec![] }, "", Some(format), "rows").unwrap();
    let written = order.write(&table, IfTaken::Refuse, bom).unwrap();
    (std::fs::read(written.path).unwrap(), written.cut)
}

fn text(columns: &[&str], rows: &[&[&str]], format: Format) -> String {
    String::from_utf8(export(columns, rows, format, &Shape::default(), None).0).unwrap()
}

fn sheet(workbook: Vec<u8>) -> String {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(workbook)).unwrap();
    let mut xml = String::new();
    archive.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut xml).unwrap();
    xml
}

#[test]
fn the_ending_sets_the_format() {
    let top = tempfile::tempdir().unwrap();
    let places = Places { output: top.path().into(), roots: vec![] };
    let format =
        |path, format| Order::new(&places, path, format, "rows").map(|order| order.format).map_err(|fault| fault.code);
    assert_eq!(format("a.XLSX", None), Ok(Format::Xlsx));
    assert_eq!(format("a", None), Ok(Format::Csv));
    assert_eq!(format("a.txt", Some(Format::Tsv)), Ok(Format::Tsv));
    assert_eq!(format("a.pdf", None), Err(Code::BadArgument));
    assert_eq!(format("a.xlsx", Some(Format::Csv)), Err(Code::BadArgument));
}

#[test]
fn csv_has_a_byte_order_mark_only_when_it_needs_one() {
    assert_eq!(text(&["a", "b"], &[&["x, \"y\"", "1\n2"]], Format::Csv), "a,b\n\"x, \"\"y\"\"\",\"1\n2\"\n");
    assert_eq!(text(&["a", "b"], &[&["x", "y"], &["café", ""]], Format::Tsv), "\u{feff}a\tb\nx\ty\ncafé\t\n");
    assert_eq!(export(&["é"], &[], Format::Csv, &Shape::default(), Some(false)).0, "é\n".as_bytes());
    assert_eq!(export(&["a"], &[], Format::Csv, &Shape::default(), Some(true)).0, "\u{feff}a\n".as_bytes());
}

#[test]
fn csv_disarms_formulas_and_spares_numbers() {
    for cell in ["=1+1", "@SUM(A1)", "+44 20 7946 0018", "-2+3", "-A1", " =1", "-inf", "＝1"] {
        assert!(text(&[cell], &[&[cell]], Format::Tsv).ends_with(&format!("\n'{cell}\n")), "{cell}");
    }
    assert!(text(&["=A1"], &[], Format::Csv).starts_with('\''));
    for cell in ["-5", "+3.5", "-1,234.50", "-12%", "-$4.00", "-1e-7", "-", "a=b"] {
        assert_eq!(text(&["a"], &[&[cell]], Format::Tsv), format!("a\n{cell}\n"));
    }
}

#[test]
fn markdown_shows_page_text_as_text() {
    let table = text(&["unit_price", "link"], &[&["a|b <img> ![x](y)\n*z*", "https://a.test/x_y"]], Format::Md);
    let row = r"| a\|b \<img> !\[x\](y)<br>\*z\* | <https://a.test/x_y> |";
    assert_eq!(table, format!("| unit_price | link |\n| --- | --- |\n{row}\n"));
}

#[test]
fn an_empty_result_is_valid_json() {
    assert_eq!(serde_json::from_str::<Value>(&text(&["a"], &[], Format::Json)).unwrap(), json!([]));
    assert_eq!(text(&["a"], &[], Format::Jsonl), "");
    assert_eq!(text(&["a"], &[&["1"], &["2"]], Format::Jsonl), "{\"a\":\"1\"}\n{\"a\":\"2\"}\n");
}

#[test]
fn typed_cells_are_numbers_and_dates_and_codes_stay_text() {
    let columns = ["id:number", "price:money", "day:date"];
    let rows: &[&[&str]] =
        &[&["1234567890123456789", "€1.299,50", "03/04/2024"], &["-5", "", "25/12/2024"], &["00123", "$3", ""]];
    let shape = Shape { typed: true, source: true, ..Shape::default() };
    let table: Value = serde_json::from_slice(&export(&columns, rows, Format::Json, &shape, None).0).unwrap();
    let source = "https://shop.test/list?access_token=[masked]";
    let first =
        json!({ "id": rows[0][0], "price": 1299.5, "price_currency": "€", "day": "2024-04-03", "source": source });
    assert_eq!(table[0], first);
    assert_eq!(
        json!([table[1]["id"], table[1]["price"], table[2]["id"], table[2]["price"]]),
        json!([-5, null, "00123", 3])
    );

    let xml = sheet(export(&columns, rows, Format::Xlsx, &shape, None).0);
    assert!(xml.contains("<v>1299.5</v>") && xml.contains("<v>45385</v>"), "{xml}");
}

#[test]
fn xlsx_keeps_every_value() {
    let rows: &[&[&str]] = &[
        &["1234567890123456789", "=1+1"],
        &["00123", "+44 20 7946 0018"],
        &["-5", "https://a.test/x"],
        &["1.50", "a\u{1}b"],
    ];
    let xml = sheet(export(&["n:number", "t"], rows, Format::Xlsx, &Shape::default(), None).0);
    for kept in [
        "<t>1234567890123456789</t>",
        "<t>00123</t>",
        "<v>-5</v>",
        "<t>1.50</t>",
        "<t>=1+1</t>",
        "<t>+44 20 7946 0018</t>",
    ] {
        assert!(xml.contains(kept), "{kept} in {xml}");
    }
    for feature in ["a_x0001_b", "<hyperlink ref=\"B4\"", "state=\"frozen\"", "customWidth"] {
        assert!(xml.contains(feature), "{feature} in {xml}");
    }
    assert!(!xml.contains("<f>"));
}

#[test]
fn xlsx_names_the_cells_that_it_cut() {
    let (long, link) = ("😀".repeat(20_000), format!("https://a.test/{}", "x".repeat(3_000)));
    let (workbook, cut) = export(&["a", "b"], &[&[&link, &long]], Format::Xlsx, &Shape::default(), None);
    assert!(cut.unwrap().contains("B2 (1 in all)"));
    let xml = sheet(workbook);
    assert_eq!(xml.matches('😀').count(), 16_383);
    assert!(xml.contains(&link));
}

#[test]
fn sql_sees_the_columns_and_nothing_else() {
    let (_home, store) = store();
    let view = stored(&store, batch(&["a\"); drop table x; --", "b"], &[&["1", "x"], &["2", "x"]]));
    let tables = [("rows".to_owned(), Table::new(view, &Shape::default()).unwrap())];
    assert_eq!(query(&tables, "select b, count(*) from rows group by b", 0, None).unwrap()["rows"], json!([["x", 2]]));
    for sql in ["select * from addresses", "select * from recipes", "select \"bb\" from rows"] {
        assert!(query(&tables, sql, 0, None).unwrap_err().message.contains("Table rows has"), "{sql}");
    }
}

/// The file after rows were appended to `old`, or the refusal, which must leave it as it was.
fn appended(name: &str, old: &[u8], columns: &[&str], rows: &[&[&str]]) -> Result<String, String> {
    let (home, store) = store();
    let table = Table::new(stored(&store, batch(columns, rows)), &Shape::default()).unwrap();
    std::fs::write(home.path().join(name), old).unwrap();
    let order = Order::new(&Places { output: home.path().into(), roots: vec![] }, name, None, "").unwrap();
    let outcome = order.append(&table, None, home.path());
    let new = std::fs::read(home.path().join(name)).unwrap();
    assert!(outcome.is_ok() || new == old);
    outcome.map(|_| String::from_utf8(new).unwrap()).map_err(|fault| fault.message)
}

#[test]
fn an_append_matches_columns_by_name_and_keeps_the_files_form() {
    for (name, old, new) in [
        ("a.csv", "", "name,code\n\"x,y\",'=1\n"),
        ("a.csv", "Code,note,name\n\"7\",n,m", "Code,note,name\n\"7\",n,m\n'=1,,\"x,y\"\n"),
        ("a.csv", "\u{feff}name;code\r\nm;7\r\n", "\u{feff}name;code\r\nm;7\r\nx,y;'=1\r\n"),
        ("a.csv", "name\n\"two\nlines\"\n", "name,code\n\"two\nlines\",\n\"x,y\",'=1\n"),
        ("a.tsv", "name\tcode\nm\t7\n", "name\tcode\nm\t7\nx,y\t'=1\n"),
        ("a.jsonl", "{\"name\":\"m\"}", "{\"name\":\"m\"}\n{\"name\":\"x,y\",\"code\":\"=1\"}\n"),
    ] {
        assert_eq!(appended(name, old.as_bytes(), &["name", "code"], &[&["x,y", "=1"]]).as_deref(), Ok(new));
    }
    assert_eq!(appended("a.csv", b"name\nm\n", &["name"], &[&["é"]]).unwrap(), "\u{feff}name\nm\né\n");
}

#[test]
fn an_append_refuses_a_file_that_it_would_spoil() {
    for (name, old, why) in [
        ("a.csv", &b"name\ncaf\xe9\n"[..], "UTF-8"),
        ("a.csv", b"name\n\"half", "never closed"),
        ("a.csv", b"city,zip\nBern,3000\n", "none of the columns"),
        ("a.jsonl", b"{\"name\":\"m\"}\n{\"na", "line 2"),
        ("a.sqlite", b"not a database, but long enough to be read as one's header", "not a database"),
        ("a.xlsx", b"PK", "Use csv"),
    ] {
        let refusal = appended(name, old, &["name"], &[&["x"]]).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn sqlite_keeps_text_as_text_and_gains_columns_by_name() {
    let (home, store) = store();
    let table = |columns, rows| Table::new(stored(&store, batch(columns, rows)), &Shape::default()).unwrap();
    let order = |name| Order::new(&Places { output: home.path().into(), roots: vec![] }, name, None, "").unwrap();
    let (first, second) = (table(&["code", "a\"; --"], &[&["00123", "x"]]), table(&["new", "CODE"], &[&["n", "7"]]));
    order("a.db").write(&first, IfTaken::Refuse, None).unwrap();
    let path = order("a.db").append(&second, None, home.path()).unwrap().path;
    let answer =
        crate::store::sql::select(&mut rusqlite::Connection::open(path).unwrap(), "select * from rows", 0, None);
    let rows = json!([["00123", "x", null], ["7", null, "n"]]);
    assert_eq!(answer.unwrap(), json!({ "columns": ["code", "a\"; --", "new"], "rows": rows, "total": 2 }));

    assert!(order("results.db").append(&second, None, home.path()).is_err());
    assert!(order("results.db").write(&second, IfTaken::Replace, None).is_err());
}

#[test]
fn a_query_is_exported_whole() {
    let (home, store) = store();
    let view = stored(&store, batch(&["price:money"], &vec![&["$1.50"][..]; 5_000]));
    let tables = [("rows".to_owned(), Table::new(view, &Shape { typed: true, ..Shape::default() }).unwrap())];
    let answer = Answer::new(&tables, "select price, price * 2 as price, 'é' as e from rows", 1, None).unwrap();
    let order = Order::new(&Places { output: home.path().into(), roots: vec![] }, "a.csv", None, "").unwrap();
    let text = std::fs::read_to_string(order.write(&answer, IfTaken::Refuse, None).unwrap().path).unwrap();
    assert_eq!(text, "\u{feff}price,price_2,e\n".to_owned() + &"1.5,3.0,é\n".repeat(4_999));
}

#[test]
fn a_resumed_run_appends_only_the_rest() {
    let (home, store) = store();
    let path = home.path().join("mine.csv");
    let mut order = Order::of_own_file(&path, Own { append: true, ..Own::default() }).unwrap();
    let first = stored(&store, batch(&["a"], &[&["1"], &["1"]]));
    let record = first.record.clone();
    order.fulfil(first, home.path()).unwrap();
    store.append(&record, 0, batch(&["a", "b"], &[&["1", ""], &["2", "x"]])).unwrap();
    order.fulfil(store.view(&record.id()).unwrap(), home.path()).unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), "a,b\n1,\n1,\n1,\n2,x\n");
}

#[test]
fn xlsx_links_lead_to_their_addresses() {
    let rows: &[&[&str]] = &[&["https://a.test/?x=1&y={é}%"], &["text"], &["https://b.test/#top"]];
    let workbook = export(&["link"], rows, Format::Xlsx, &Shape::default(), None).0;
    let links =
        r#"<hyperlinks><hyperlink ref="A2" r:id="rId1"/><hyperlink ref="A4" r:id="rId2"/></hyperlinks><pageMargins"#;
    assert!(sheet(workbook.clone()).contains(links));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(workbook)).unwrap();
    let targets = std::io::read_to_string(archive.by_name("xl/worksheets/_rels/sheet1.xml.rels").unwrap()).unwrap();
    for target in [r#"Target="https://a.test/?x=1&amp;y=%7B%C3%A9%7D%25""#, r#"Target="https://b.test/#top""#] {
        assert!(targets.contains(target), "{targets}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_comes_back_from_csv_and_json(cells in prop::collection::vec("[a=\\-\"',;\t\r\n é😀\u{0}]{0,6}", 1..20)) {
        let rows: Vec<[&str; 1]> = cells.iter().map(|cell| [cell.as_str()]).collect();
        let rows: Vec<&[&str]> = rows.iter().map(|row| &row[..]).collect();
        let objects: Value = cells.iter().map(|cell| json!({ "a": cell })).collect();
        prop_assert_eq!(serde_json::from_str::<Value>(&text(&["a"], &rows, Format::Json)).unwrap(), objects);

        let csv = text(&["a"], &rows, Format::Csv);
        let read: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
        prop_assert_eq!(read.len(), cells.len());
        for (record, cell) in read.iter().zip(&cells) {
            prop_assert!(&record[0] == cell || record[0].strip_prefix('\'') == Some(cell));
            prop_assert!(!record[0].trim_start().starts_with('='));
        }
    }
}
