//! Applies a person's corrections: columns that are added, renamed, dropped or moved.

use listwright_protocol::lists::{ColumnEdit, Field};

use super::fields::{self, Bindings};
use super::secrets::Secrets;
use super::{Column, Sheet};
use crate::dom::facts::Facts;
use crate::lists::rows::Record;

/// Gives back the dropped columns, which still tell rows apart. The sheet is masked already, so no new name unmasks it.
pub fn apply<'p>(
    facts: &Facts<'p>,
    edits: &[ColumnEdit],
    sheet: &mut Sheet,
    records: &[Record<'p>],
    bindings: &mut Bindings,
    secrets: &Secrets,
) -> Vec<Column> {
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    for edit in edits {
        let column = if edit.selector.is_some() {
            let field =
                Field { name: edit.name.clone(), description: None, kind: edit.kind, selector: edit.selector.clone() };
            let mut added: Vec<_> =
                fields::pick(facts, &[field], sheet, records, bindings).into_iter().flatten().collect();
            secrets.mask_again(&mut added);
            added.pop()
        } else {
            let name = edit.from.as_ref().unwrap_or(&edit.name);
            sheet.columns.iter().position(|column| column.name == *name).map(|place| sheet.columns.remove(place))
        };
        let column = column.map(|column| Column { name: edit.name.clone(), ..column });
        if edit.drop { dropped.extend(column) } else { kept.extend(column) }
    }
    // A column that only a later page has may come with a name that the person has given to another.
    for column in &mut sheet.columns {
        while edits.iter().any(|edit| !edit.drop && edit.name == column.name) {
            column.name.push_str(" (page)");
        }
    }
    sheet.columns.splice(..0, kept);
    dropped
}

#[cfg(test)]
mod tests {
    use listwright_protocol::lists::{ListQuery, Reading};
    use serde_json::{Value, json};

    use crate::Page;
    use crate::lists::testing::{each, lines};

    fn read(head: &str, row: &str, edits: Value) -> Reading {
        let html = format!("<table><thead><tr>{head}<tbody>{}</table>", each(1..=6, row));
        let query = ListQuery { edits: serde_json::from_value(edits).unwrap(), ..ListQuery::default() };
        crate::lists::read(&Page::from_html_selecting(&html, &["i"]), &query).unwrap()
    }

    #[test]
    fn edited_columns_come_first_and_the_others_stay() {
        let edits = json!([
            { "name": "Floor", "selector": "i" },
            { "name": "Town", "from": "Name" },
            { "name": "Room", "drop": true },
            { "name": "Gone" },
        ]);
        let reading = read("<th>Name<th>Room<th>Town", "<tr><td>Ann #<td>Room <i>#</i>0<td>Ely #", edits);
        assert_eq!(lines(&reading)[..2], ["Floor|Town|Town (page)", "1|Ann 1|Ely 1"]);
        assert!(reading.list.unwrap().rows[0].other_cells[0].starts_with("Room 1"));
    }

    #[test]
    fn neither_a_new_name_nor_a_selector_unmasks_a_column() {
        let edits = json!([{ "name": "Word", "from": "Password" }, { "name": "Copy", "selector": "i" }]);
        let reading = read("<th>Name<th>Password", "<tr><td>Locker #<td><i>swordfish#</i>", edits);
        assert_eq!(lines(&reading)[1], "[masked]|[masked]|Locker 1");
    }
}
