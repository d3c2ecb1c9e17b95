use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const A: &str = "https://a.example/1";
const B: &str = "https://b.example/2?x=y";

/// `A` and `B` in the text stand for the two addresses.
fn read(name: &str, text: &str) -> Result<Found, Error> {
    parse(text.replace('A', A).replace('B', B).as_bytes(), name, None)
}

#[test]
fn every_usual_layout_gives_the_same_urls() {
    for (name, text) in [
        ("a.txt", "A\nB"),
        ("a.txt", "\n  A  \r\n\r\nB\r\n"),
        ("a.txt", "A\rB\r"),
        ("a.txt", "links.txt\nMy links, March\n# a comment\nA\n#https://off.example\nB\n"),
        ("a.txt", "- A\n- B the second\n"),
        ("a.md", "1. [first](A)\n2. <B>\n"),
        ("a.txt", "A, B"),
        ("a.txt", "A,\nB,\n"),
        ("a.csv", "url\n\"A\"\n\"B\"\n"),
        ("a.csv", "A,lamp\nB,desk\n"),
        ("a.txt", "url,name\nA,lamp\nB,desk\n"),
        ("a.csv", "Products,,\n,,\nname,link,price\n\"lamp, small\",A,5\n\"two\nlines\",B,7\n,,\n"),
        ("a.csv", "sep=;\nurl;price\nA;5,50\nB;7,25\n"),
        ("a.csv", "shop,page\nlamps.example,A\ndesks.example,B\n"),
        ("a.csv", "image,URL\nhttps://i.example/1.png,A\nhttps://i.example/2.png,B\n"),
        ("a.tsv", "lamp\tA\ndesk\tB\n"),
        ("a.csv", "url,name\nA,lamp\n\u{feff}url,name\nB,desk\n"),
    ] {
        let found = read(name, text).unwrap();
        assert_eq!(found.urls, [A, B], "{text:?}");
        assert_eq!(found.skipped, [""; 0], "{text:?}");
    }
}

#[test]
fn every_usual_encoding_is_read() {
    let text = "Adressen\r\nhttps://a.example/café\r\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        WINDOWS_1252.encode(text).0.into_owned(),
    ] {
        assert_eq!(parse(&bytes, "a.txt", None).unwrap().urls, ["https://a.example/café"]);
    }
}

#[test]
fn a_spreadsheets_local_encoding_is_told_from_its_letters() {
    let western = ["niño", "São", "größe", "£5", "naïve", "þing", "œuvre", "città"].map(|word| (WINDOWS_1252, word));
    for (encoding, word) in western.into_iter().chain([(SHIFT_JIS, "東京の天気予報"), (WINDOWS_1251, "Прогноз_погоды")])
    {
        let url = format!("{A}/{word}");
        assert_eq!(parse(&encoding.encode(&format!("url\n{url}\n")).0, "a.csv", None).unwrap().urls, [url]);
    }
}

#[test]
fn a_comma_inside_a_url_stays_there() {
    for (name, text) in [("a.txt", "A,5\nB,7"), ("a.csv", "url\nA,5\nB,7"), ("a.csv", "url;n\nA,5;1\nB,7;2")] {
        assert_eq!(read(name, text).unwrap().urls, [format!("{A},5"), format!("{B},7")], "{text:?}");
    }
}

#[test]
fn a_space_in_a_tables_query_stays_there() {
    assert_eq!(read("a.csv", "name,url\nmug,B z\n").unwrap().urls, [format!("{B}%20z")]);
}

#[test]
fn words_after_a_url_are_its_rest_or_are_reported() {
    for (name, text) in [
        ("a.csv", "name,url\nx,A report (2).pdf\ny,B"),
        ("a.txt", "A report (2).pdf\nB"),
        ("a.txt", "- A report (2).pdf\n- B"),
    ] {
        assert_eq!(read(name, text).unwrap().urls, [&format!("{A}%20report%20(2).pdf"), B], "{text:?}");
    }
    for (name, text) in [("a.csv", "name,url\nx,A York\ny,B"), ("a.txt", "A York\nB"), ("a.txt", "A York")] {
        let found = read(name, text).unwrap();
        assert_eq!((&*found.urls[0], found.unclear), (A, vec![format!("{A} was read without \"York\"")]), "{text:?}");
    }
    assert_eq!(read("a.txt", "A B\nhttps://c.example the third").unwrap().unclear, [""; 0]);
}

#[test]
fn a_stray_quote_costs_no_row() {
    for (name, text) in [
        ("a.tsv", "name\turl\n\"lamp\tA\ntv 32\"\tB\n"),
        ("a.tsv", "A\t\"lamp\nB\ttv 32\"\n"),
        ("a.csv", "url,name\nA,\"lamp\nB,desk\n"),
        ("a.csv", "name;url\n\"lamp;A\n\"desk; oak\";B\n"),
    ] {
        assert_eq!(read(name, text).unwrap().urls, [A, B], "{text:?}");
    }
    let found = read("a.csv", "url,note\nA,\"see\nhttps://c.example/\"\nB,x\n").unwrap();
    assert_eq!((found.urls, found.unclear.len()), (vec![A.into(), B.into()], 1));
}

#[test]
fn a_scheme_may_be_missing_and_a_row_with_no_url_is_reported() {
    let found = read("a.csv", "name,site\nfirst,\nlamp,www.a.example/1\ndesk,n/a\nstool,localhost:8080/x\n").unwrap();
    assert_eq!(found.urls, ["www.a.example/1", "localhost:8080/x"]);
    assert_eq!(found.skipped, ["first", "desk n/a"]);
}

#[test]
fn what_is_unclear_is_refused_by_name() {
    let two = format!("old,new\n{A},{B}\n");
    assert_eq!(parse(two.as_bytes(), "a.csv", None).unwrap_err(), Error::SeveralColumns("1 old, 2 new".into()));
    for column in ["New", "2"] {
        assert_eq!(parse(two.as_bytes(), "a.csv", Some(column)).unwrap().urls, [B]);
    }
    assert!(matches!(parse(two.as_bytes(), "a.csv", Some("newer")), Err(Error::NoSuchColumn { .. })));
    assert!(matches!(read("a.csv", "url,name\nA,\"lamp\nB,desk,oak\n"), Err(Error::OpenQuote(_))));
    assert_eq!(read("a.txt", "nothing here\n12.50\n").unwrap_err(), Error::NoUrls);
    assert_eq!(parse(b"PK\x03\x04\x14\0\x06\0[Content_Types].xml", "a.xlsx", None).unwrap_err(), Error::NotText);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_table_that_a_spreadsheet_wrote_comes_back_whole(
        rows in prop::collection::vec(("https://x\\.example/[a-z,;|=?]{0,8}[a-z]", "[a-z ,;\"\n]{0,8}"), 1..8),
        delimiter in prop::sample::select(b",;\t".to_vec()),
        is_url_first: bool,
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        for (url, note) in [("page".into(), "note".into())].iter().chain(&rows) {
            writer.write_record(if is_url_first { [url, note] } else { [note, url] }).unwrap();
        }
        let found = parse(&writer.into_inner().unwrap(), "a.csv", None).unwrap();
        prop_assert_eq!(found.urls, rows.into_iter().map(|(url, _)| url).collect::<Vec<_>>());
    }

    #[test]
    fn no_text_panics(text in "(https://|[a-zé.,;\t\"()\\[\\]'# \n/]){0,40}") {
        if let Ok(found) = parse(text.as_bytes(), "a.csv", None) {
            prop_assert!(found.urls.iter().all(|url| text.contains(&url.replace("%20", " "))));
        }
    }
}
