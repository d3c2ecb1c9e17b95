use listwright_protocol::inspect::{DomRow, ReadDom};
use listwright_protocol::{Code, Fault};
use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, Effect, Reply, Tool};
use crate::runs::blocking;
use crate::store::sql;

const SCHEMA: &str =
    "CREATE TABLE dom (node INTEGER PRIMARY KEY, parent INTEGER, tag TEXT, id TEXT, class TEXT, role TEXT,
    text TEXT, href TEXT, attributes TEXT, box TEXT, visible INTEGER); CREATE INDEX by_parent ON dom (parent)";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageQuery {
    tab_id: Option<i64>,
    sql: String,
    #[serde(default)]
    offset: u64,
}

impl Tool for PageQuery {
    const NAME: &str = "page_query";
    const DESCRIPTION: &str = "SQLite SELECT over a page's elements: dom(node, parent, tag, id, class, role, text, href, \
        attributes, box, visible). parent is a node; attributes and box are JSON.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let tab = cx.app.browsers.tab(self.tab_id).await?;
        let rows = tab.browser.ask(ReadDom { tab_id: tab.id }).await?;
        let mut reply = blocking(move || {
            let failed = |error| Code::Internal.because(format!("The table of elements could not be made: {error}."));
            sql::select(&mut load(rows).map_err(failed)?, &self.sql, self.offset, None)
        })
        .await?;
        reply["browser"] = json!(tab.browser.kind());
        Ok(reply.into())
    }
}

fn load(rows: Vec<DomRow>) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    let transaction = connection.transaction()?;
    transaction.execute_batch(SCHEMA)?;
    let mut insert = transaction.prepare("INSERT INTO dom VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for DomRow { node, parent, tag, text, attributes, rect: [x, y, width, height], visible } in rows {
        let attributes = Value::Object(attributes);
        let [id, class, role, href] = ["id", "class", "role", "href"].map(|name| attributes[name].as_str());
        let rect = json!({ "x": x, "y": y, "width": width, "height": height }).to_string();
        let (node, parent) = (node as i64, parent.map(|parent| parent as i64));
        insert.execute(params![
            node,
            parent,
            tag,
            id,
            class,
            role,
            text,
            href,
            attributes.to_string(),
            rect,
            visible
        ])?;
    }
    drop(insert);
    transaction.commit()?;
    Ok(connection)
}
