use std::time::Duration;

use listwright_protocol::{Code, Fault};
use listwright_study::page::shorten;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, Effect, Reply, Tool};
use crate::export::{self, Format, IfTaken, Order, Shape, Table, Window};
use crate::runs::{self, Options, Runs, blocking};
use crate::store::{State, View};

/// Longer than a job's time to tidy up.
const STOPPING: Duration = Duration::from_secs(15);
const MOST_LISTED: u64 = 100;
const DAMAGED: &str = "damaged";

/// Opens a result by its id.
type Open<'a> = &'a dyn Fn(&str) -> Result<View, Fault>;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Results {
    action: Action,
    result_id: Option<String>,
    /// For status: wait this long for the end (20)
    wait_secs: Option<f64>,
    #[serde(default)]
    offset: u64,
    limit: Option<u64>,
    #[serde(default)]
    columns: Vec<String>,
    /// For get: the pages that failed
    #[serde(default)]
    failed: bool,
    /// One SQLite SELECT from the table rows; any resultId is also a table
    sql: Option<String>,
    format: Option<Format>,
    /// File for export, resume or rerun. Relative: in the output folder; absolute: in the workspace
    path: Option<String>,
    #[serde(default)]
    overwrite: bool,
    /// Byte order mark
    bom: Option<bool>,
    /// Numbers, money and dates as values (the default in query)
    typed: Option<bool>,
    /// Add the address that each row was read from
    #[serde(default)]
    source: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Status,
    Stop,
    Resume,
    List,
    Get,
    Export,
    Query,
    Rerun,
    Delete,
}

impl Tool for Results {
    const NAME: &str = "results";
    const DESCRIPTION: &str = "Works with stored results. resume finishes an incomplete one and retries its failed \
        pages; rerun reads it afresh and counts added, removed and changed rows.";
    const EFFECT: Effect = Effect::Changes;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        self.check()?;
        let runs = cx.app.runs.clone();
        let options = || Options { out: self.path.clone(), background: self.wait_secs == Some(0.0) };
        let reply = match self.action {
            Action::Status => {
                let patience = Duration::from_secs_f64(self.wait_secs.unwrap_or(20.0).clamp(0.0, 60.0));
                runs::status(cx, self.id()?, patience).await
            }
            Action::Stop => {
                runs.stop(self.id()?)?;
                runs::status(cx, self.id()?, STOPPING).await
            }
            Action::Resume => runs::resume(cx, self.id()?, options()).await,
            Action::Rerun => runs::rerun(cx, self.id()?, options()).await,
            Action::Delete => self.delete(&runs),
            Action::List => self.list(&runs),
            Action::Get if self.failed => self.failures(&runs),
            Action::Get => blocking(move || despite_damage(&runs, |open| self.get(open))).await,
            Action::Query => blocking(move || despite_damage(&runs, |open| self.query(&runs, open))).await,
            Action::Export => {
                let path = self.path.as_deref().unwrap_or_default();
                let stem = format!("result-{}", runs.record(self.id()?)?.id());
                let order = Order::new(&runs::places(cx, path).await, path, self.format, &stem)?;
                blocking(move || despite_damage(&runs, |open| self.export(open, &order))).await
            }
        };
        reply.map(Reply::from)
    }
}

impl Results {
    /// Refuses an argument that the action would pass over, where the caller could then be misled.
    fn check(&self) -> Result<(), Fault> {
        use Action::{Export, Get, Query, Rerun, Resume};
        let arguments: [(&str, bool, &[Action], &str); 5] = [
            ("sql", self.sql.is_some(), &[Query], "query"),
            ("path", self.path.is_some(), &[Export, Resume, Rerun], "export, resume or rerun"),
            ("format", self.format.is_some_and(|format| format != Format::Json), &[Export], "export"),
            ("overwrite", self.overwrite, &[Export], "export"),
            ("failed", self.failed, &[Get], "get"),
        ];
        match arguments.iter().find(|(_, given, actions, _)| *given && !actions.contains(&self.action)) {
            Some((name, .., actions)) => Err(Code::BadArgument.because(format!("{name} goes with action {actions}."))),
            None => Ok(()),
        }
    }

    fn id(&self) -> Result<&str, Fault> {
        let missing = || Code::BadArgument.because("Give resultId. Action list shows those there are.");
        self.result_id.as_deref().map(str::trim).ok_or_else(missing)
    }

    fn shape(&self) -> Shape {
        let typed = self.typed.unwrap_or(self.action == Action::Query);
        Shape { columns: self.columns.clone(), typed, source: self.source }
    }

    fn list(&self, runs: &Runs) -> Result<Value, Fault> {
        let ids = runs.store()?.ids()?;
        let wanted = ids.iter().skip(self.offset as usize).take(self.limit.unwrap_or(20).min(MOST_LISTED) as usize);
        let entry = |id: &String| match runs.record(id) {
            Ok(record) => {
                let mut entry = runs::outline(&record);
                entry["label"] = shorten(&record.label, 70).into();
                entry["created"] =
                    json!(jiff::Timestamp::from_second(record.created_at / 1000).ok().map(|at| at.to_string()));
                Some(entry)
            }
            // Another server may delete one meanwhile.
            Err(fault) if fault.code == Code::NoResult => None,
            Err(_) => {
                Some(json!({ "resultId": id, "state": State::Failed, "complete": false, "why": DAMAGED, "rows": 0 }))
            }
        };
        let entries: Vec<Value> = wanted.filter_map(entry).collect();
        let next = self.offset.saturating_add(entries.len() as u64);
        let cut = (next < ids.len() as u64).then(|| format!("Older results: pass offset {next}."));
        Ok(json!({ "results": entries, "total": ids.len(), "cut": cut }))
    }

    fn get(&self, open: Open) -> Result<Value, Fault> {
        let table = Table::new(open(self.id()?)?, &self.shape())?;
        let mut window = Window::new(table.names(), self.offset, self.limit);
        table.each(self.offset, |row| Ok(window.push(row)))?;
        Ok(flagged(window.reply(table.view.record.rows), &table))
    }

    fn failures(&self, runs: &Runs) -> Result<Value, Fault> {
        let view = runs.view(self.id()?)?;
        let mut window = Window::new(vec!["url".into(), "why".into()], self.offset, self.limit);
        for failed in view.failures(self.offset, 2_000)? {
            if !window.push(vec![failed.url.into(), failed.why.into()]) {
                break;
            }
        }
        Ok(window.reply(view.record.failures))
    }

    fn export(&self, open: Open, order: &Order) -> Result<Value, Fault> {
        let table = Table::new(open(self.id()?)?, &self.shape())?.between(self.offset, self.limit);
        let if_taken = match (self.overwrite, order.is_named()) {
            (true, _) => IfTaken::Replace,
            (false, true) => IfTaken::Refuse,
            (false, false) => IfTaken::Number,
        };
        let written = order.write(&table, if_taken, self.bom)?;
        Ok(flagged(json!({ "path": written.path.to_string_lossy(), "rows": table.len(), "cut": written.cut }), &table))
    }

    fn query(&self, runs: &Runs, open: Open) -> Result<Value, Fault> {
        let sql =
            self.sql.as_deref().ok_or_else(|| Code::BadArgument.because("Give sql, such as: select * from rows."))?;
        let words: Vec<String> =
            sql.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(str::to_lowercase).collect();
        let mut tables = Vec::new();
        for id in runs.store()?.ids()?.into_iter().filter(|id| words.contains(id)) {
            let view = open(&id)?;
            tables.push((id, Table::new(view, &Shape { columns: Vec::new(), ..self.shape() })?));
        }
        if self.result_id.is_some() || tables.is_empty() {
            tables.insert(0, ("rows".to_owned(), Table::new(open(self.id()?)?, &self.shape())?));
        }
        let reply = export::query(&tables, sql, self.offset, self.limit)?;
        Ok(tables.iter().rev().fold(reply, |reply, (_, table)| flagged(reply, table)))
    }

    fn delete(&self, runs: &Runs) -> Result<Value, Fault> {
        let record = runs.record(self.id()?)?;
        if record.state == State::Running {
            runs.stop(&record.id())?;
        }
        runs.store()?.delete(&record)?;
        Ok(json!({ "resultId": record.id(), "deleted": true }))
    }
}

/// Reads as usual and, if that meets damage, once more from the intact rows.
fn despite_damage(runs: &Runs, read: impl Fn(Open) -> Result<Value, Fault>) -> Result<Value, Fault> {
    match read(&|id| runs.view(id)) {
        Err(fault) if fault.code == Code::Storage => read(&|id| runs.view(id).map(View::salvaged)),
        outcome => outcome,
    }
}

/// Rows taken from an incomplete result must not pass for the whole list.
fn flagged(mut reply: Value, table: &Table) -> Value {
    let record = &table.view.record;
    if !record.complete() {
        reply["complete"] = false.into();
        reply["why"] = record.short.as_ref().map_or(json!("running"), |(why, _)| json!(why));
    }
    if let Some(lost) = table.view.lost() {
        let (id, stored) = (record.id(), record.rows + lost);
        reply["complete"] = false.into();
        reply["why"] = DAMAGED.into();
        reply["message"] = format!(
            "{id} is damaged in results.db: {lost} of its {stored} rows are lost, and source addresses may be. These \
             are the intact rows. Call results with action rerun to read it again."
        )
        .into();
    }
    reply
}
