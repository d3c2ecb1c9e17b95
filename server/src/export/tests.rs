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
