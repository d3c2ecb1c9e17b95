//! Columns that ICU wrote in each locale, from `scripts/cldr/samples.js`, must come back as the values it was given.

use listwright_protocol::lists::Kind;

use super::{Money, Typed, Typer};

#[test]
fn a_value_comes_back_from_every_locale_or_keeps_its_text() {
    let (mut all, mut kept, mut wrong) = (0, Vec::new(), Vec::new());
    for line in include_str!("cldr/samples.txt").lines() {
        let [locale, kind, cells @ ..] = &line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let cells: Vec<_> = cells.iter().map(|cell| cell.split_once('=').unwrap()).collect();
        let mut typer = Typer::new(serde_json::from_value::<Kind>((*kind).into()).unwrap()).in_language(locale);
        cells.iter().for_each(|(text, _)| typer.learn(text));
        for (text, value) in cells {
            all += 1;
            match typer.typed(text) {
                Typed::Text => kept.push(format!("{locale} {text}")),
                Typed::Date(iso) if iso == value => {}
                Typed::Number(amount) | Typed::Money(Money { amount, .. }) if value.parse() == Ok(amount) => {}
                other => wrong.push(format!("{locale} {text} is {other:?}, not {value}")),
            }
        }
    }
    println!("{} of {all} kept their text: {kept:#?}", kept.len());
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(kept.len() * 50 <= all);
}
