//! The actions that read a result's rows: `get`, `query` and `export`. They block.

use std::path::Path;

use listwright_protocol::{Code, Fault};
use serde_json::{Value, json};

use super::{Action, Results};
use crate::export::{self, Answer, IfTaken, Order, Rows, Shape, Table, Window};
use crate::runs::Runs;
use crate::runs::changes::{self, Change};
use crate::store::{State, View};

pub const DAMAGED: &str = "damaged";

/// One call's reading of the store.
pub struct Reader<'a> {
    call: &'a Results,
    runs: &'a Runs,
    salvages: bool,
    /// What the reply must say if a result that was read is not whole.
    warning: Option<Value>,
    kept_text: Value,
}

impl<'a> Reader<'a> {
    /// Reads as usual and, if that meets damage, once more from the intact rows.
    pub fn answer(
        call: &'a Results,
        runs: &'a Runs,
        read: impl Fn(&mut Self) -> Result<Value, Fault>,
    ) -> Result<Value, Fault> {
        let mut reader = Self { call, runs, salvages: false, warning: None, kept_text: Value::Null };
        let mut reply = match read(&mut reader) {
            Err(fault) if fault.code == Code::Storage => {
                reader.salvages = true;
                read(&mut reader)
            }
            outcome => outcome,
        }?;
        if let (Some(members), Some(Value::Object(warning))) = (reply.as_object_mut(), reader.warning) {
            members.extend(warning);
        }
        if !reader.kept_text.is_null() {
            reply["keptText"] = reader.kept_text;
        }
        Ok(reply)
    }

    pub fn get(&mut self) -> Result<Value, Fault> {
        let table = self.table()?;
        let mut window = Window::new(table.names(), self.call.offset, self.call.limit);
        table.each(self.call.offset, |row| Ok(window.push(row)))?;
        Ok(window.reply(table.len()))
    }

    pub fn query(&mut self) -> Result<Value, Fault> {
        let missing = || Code::BadArgument.because("Give sql, such as: select * from rows.");
        let sql = self.call.sql.as_deref().ok_or_else(missing)?;
        export::query(&self.tables(sql)?, sql, self.call.offset, self.call.limit)
    }

    pub fn export(&mut self, order: &Order, home: &Path) -> Result<Value, Fault> {
        let Results { offset, limit, bom, overwrite, append, .. } = *self.call;
        let rows: Box<dyn Rows> = match &self.call.sql {
            Some(sql) => Box::new(Answer::new(&self.tables(sql)?, sql, offset, limit)?),
            None => Box::new(self.table()?.between(offset, limit)),
        };
        let written = match (append, overwrite, order.is_named()) {
            (true, ..) => order.append(&*rows, bom, home),
            (_, true, _) => order.write(&*rows, IfTaken::Replace, bom),
            (_, _, true) => order.write(&*rows, IfTaken::Refuse, bom),
            _ => order.write(&*rows, IfTaken::Number, bom),
        }?;
        Ok(json!({ "path": written.path.to_string_lossy(), "rows": rows.len(), "cut": written.cut }))
    }

    fn shape(&self) -> Shape {
        let typed = self.call.typed.unwrap_or(self.call.action == Action::Query || self.call.sql.is_some());
        Shape { columns: self.call.columns.clone(), typed, source: self.call.source }
    }

    /// Counting takes a pass over all the rows, which later pages are spared.
    fn table(&mut self) -> Result<Table, Fault> {
        let table = self.chosen_rows()?;
        if self.call.offset == 0 {
            self.kept_text = table.kept_text()?;
        }
        Ok(table)
    }

    /// The rows of `resultId` that `only` chooses.
    fn chosen_rows(&mut self) -> Result<Table, Fault> {
        let after = self.open(self.call.id()?)?;
        let Some(only) = self.call.only else { return Table::new(after, &self.shape()) };
        let id = after.record.id();
        let Some(earlier) = after.record.rerun_of.as_deref().filter(|_| after.record.state != State::Running) else {
            return Err(Code::BadArgument.because(format!(
                "`only` needs a rerun that has ended, and {id} is not one. Call results with action rerun, and pass the \
                 resultId that it gives."
            )));
        };
        let before = self.open(earlier).map_err(|fault| match fault.code {
            Code::NoResult => Code::NoResult.because(format!("{id} cannot be compared: {earlier} has been deleted.")),
            _ => fault,
        })?;
        let [of_before, of_after] = changes::compare(&before, &after)?;
        let (view, changes) = if only == Change::Removed { (before, of_before) } else { (after, of_after) };
        let mut changes = changes.into_iter();
        Table::new(view, &self.shape())?.keeping(|_| changes.next() == Some(Some(only)))
    }

    /// `resultId` as `rows`, and each result that `sql` names.
    fn tables(&mut self, sql: &str) -> Result<Vec<(String, Table)>, Fault> {
        let words: Vec<String> =
            sql.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(str::to_lowercase).collect();
        let named: Vec<String> = self.runs.store()?.ids()?.into_iter().filter(|id| words.contains(id)).collect();
        let mut tables = Vec::new();
        if self.call.result_id.is_some() || named.is_empty() {
            tables.push(("rows".to_owned(), self.table()?));
        }
        for id in named {
            let table = Table::new(self.open(&id)?, &Shape { columns: Vec::new(), ..self.shape() })?;
            tables.push((id, table));
        }
        Ok(tables)
    }

    /// Rows taken from an incomplete or damaged result must not pass for the whole list.
    fn open(&mut self, id: &str) -> Result<View, Fault> {
        let view = self.runs.view(id)?;
        let view = if self.salvages { view.salvaged() } else { view };
        let record = &view.record;
        if let Some(lost) = view.lost() {
            let message = format!(
                "{id} is damaged in results.db: {lost} of its {} rows are lost, and source URLs may be too. These \
                 are the intact rows. Call results with action rerun to read it again.",
                record.rows + lost
            );
            self.warning = Some(json!({ "complete": false, "why": DAMAGED, "message": message }));
        } else if !record.complete() {
            let why = record.short.as_ref().map_or(json!("running"), |(why, _)| json!(why));
            self.warning.get_or_insert(json!({ "complete": false, "why": why }));
        }
        Ok(view)
    }
}
