//! Runs steps in order, stops at the first that fails, and tells what changed.

use std::time::Duration;

use listwright_protocol::act::{AnswerDialog, BeginActs, DialogAnswer, EndActs, Gesture, Input, Outcome, SendInput};
use listwright_protocol::look::Purpose;
use listwright_protocol::tabs::Settle;
use listwright_protocol::{Code, Fault};
use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep};

use super::fill::Proof;
use super::steps::{Action, Step};
use super::{Secrets, upload};
use crate::App;
use crate::browsers::Tab;
use crate::tools::Context;

/// Leaves time to say what changed within the limit of a call.
const TIME_FOR_STEPS: Duration = Duration::from_secs(36);

pub struct Actor<'a> {
    pub app: &'a App,
    pub tab: &'a Tab,
    /// Every password of this call, also those too plain to mask in later replies.
    secrets: Secrets,
    /// What the next step would answer to a dialog.
    answer: Option<DialogAnswer>,
    /// The outcome of the step under way.
    report: Map<String, Value>,
    /// What the step under way has set.
    pub proofs: Vec<Proof>,
    /// Each target must plainly belong to a search or a filter.
    pub only_searches: bool,
}

/// The reply of `page_act`. It has an `error` if a step failed.
pub async fn perform(cx: &Context, tab: &Tab, steps: &[Step]) -> Result<Value, Fault> {
    let checked = steps.iter().enumerate().map(|(index, step)| {
        step.action().map_err(|why| Code::BadArgument.because(format!("Step {} {why}. Nothing was done.", index + 1)))
    });
    let actions = checked.collect::<Result<Vec<_>, _>>()?;
    let claim = tab.claim().await?;
    tab.browser.ask(BeginActs { tab_id: tab.id }).await?;

    let mut actor = Actor::new(&cx.app, tab);
    let deadline = Instant::now() + TIME_FOR_STEPS;
    let (mut reports, mut reply) = (Vec::new(), json!({}));
    for (index, (step, action)) in steps.iter().zip(&actions).enumerate() {
        actor.answer =
            if let Some(Action::Dialog(answer)) = actions.get(index + 1) { Some(answer.clone()) } else { None };
        actor.note("do", json!(step.verb));
        let outcome = tokio::select! {
            outcome = actor.run(action, index + 1 == steps.len()) => outcome,
            () = tokio::time::sleep_until(deadline) => Err(Code::Timeout.because("The call ran out of time, perhaps in mid-step. Look, then send the rest.")),
            () = cx.cancel.cancelled() => Err(Code::Timeout.because("The call was cancelled.")),
        };
        actor.note("ok", outcome.is_ok());
        reports.push(std::mem::take(&mut actor.report));
        if let Err(Fault { code, message }) = outcome {
            reply = json!({ "error": code, "message": format!("Step {}: {}", index + 1, listwright_study::mask::text(&message)) });
            break;
        }
    }
    reply["steps"] = json!(reports);
    actor.tell_aftermath(&mut reply).await;
    claim.finish().await;
    for (_, value) in
        reply.as_object_mut().into_iter().flatten().filter(|(key, _)| !matches!(key.as_str(), "error" | "browser"))
    {
        actor.secrets.mask_all(value);
    }
    Ok(reply)
}

impl<'a> Actor<'a> {
    pub fn new(app: &'a App, tab: &'a Tab) -> Self {
        Self {
            app,
            tab,
            secrets: Secrets::default(),
            answer: None,
            report: Map::new(),
            proofs: Vec::new(),
            only_searches: false,
        }
    }

    pub async fn run(&mut self, action: &Action<'_>, is_last: bool) -> Result<(), Fault> {
        match *action {
            Action::Click(target) => {
                let outcome = self.point_at(Some(target), Purpose::Click, Gesture::Click).await?;
                self.note("invalid", outcome.invalid);
            }
            Action::Hover(target) => drop(self.point_at(Some(target), Purpose::Point, Gesture::Hover).await?),
            Action::Submit(target) => {
                if let Some(why) = self.point_at(target, Purpose::Submit, Gesture::Click).await?.invalid {
                    return Err(Code::NotUsable.because(format!("The form was not sent. {why}")));
                }
            }
            Action::Fill { target, value, strict } => self.fill(Some(target), value, Purpose::Fill, strict).await?,
            Action::Type { target, text } => self.fill(target, text, Purpose::Type, false).await?,
            Action::Press { target, ref key } => {
                let found = if target.is_some() { Some(self.find(target, Purpose::Point, None).await?) } else { None };
                let outcome =
                    self.input(Input::Key { to: found.map(|found| found.target.handle), key: key.clone() }).await?;
                self.note("invalid", outcome.invalid);
            }
            Action::Drag { from, to } => {
                let to = self.find(Some(to), Purpose::Point, None).await?;
                let from = self.find(Some(from), Purpose::Point, None).await?;
                self.point(&from.spot, Gesture::Reach).await?;
                self.input(Input::Drag { from: from.target.handle, to: to.target.handle }).await?;
            }
            Action::Upload { target, paths } => {
                let files = upload::read(&self.app.config, paths).await?;
                let field = self.find(Some(target), Purpose::Upload, None).await?.target.handle;
                let outcome = self.input(Input::Attach { field, files }).await?;
                self.note("value", outcome.value);
            }
            Action::WaitFor { target, shown } => self.wait_for(target, shown).await?,
            Action::Pause(Some(time)) => sleep(time).await,
            Action::Pause(None) => drop(self.settle(300, 10_000).await?),
            Action::Dialog(ref answer) => {
                let dialog =
                    self.tab.browser.call(AnswerDialog { tab_id: self.tab.id, answer: answer.clone() }).await?;
                self.note(
                    if answer.accept { "accepted" } else { "dismissed" },
                    format!("{}: {}", dialog.kind, dialog.text),
                );
            }
            Action::Login { target, username, password } => self.login(target, username, password).await?,
        }
        // The step is done whatever the page does next, and the next step or the reply will tell of that.
        let limit_ms = match action {
            _ if is_last => 3000,
            Action::Fill { .. } | Action::Type { .. } => 400,
            _ => 2000,
        };
        self.settle(if is_last { 50 } else { 20 }, limit_ms).await.ok();
        self.check_proofs().await
    }

    pub fn note(&mut self, key: &str, value: impl Into<Value>) {
        self.report.extend(Some((key.to_owned(), value.into())).filter(|(_, value)| !value.is_null()));
    }

    pub fn noted(&self, key: &str) -> Option<&str> {
        self.report.get(key)?.as_str()
    }

    pub fn keep_secret(&self, secret: &str) {
        self.secrets.add(secret);
        if Secrets::is_distinctive(secret) {
            self.app.secrets.add(secret);
        }
    }

    /// Sent once: an input whose reply is lost may have landed.
    pub async fn input(&self, input: Input) -> Result<Outcome, Fault> {
        self.tab.browser.call(SendInput { tab_id: self.tab.id, input, answer: self.answer.clone() }).await
    }

    /// Whether the page has nothing on its way.
    pub async fn settle(&self, quiet_ms: u32, limit_ms: u32) -> Result<bool, Fault> {
        Ok(self.tab.browser.ask(Settle { tab_id: self.tab.id, quiet_ms, limit_ms }).await?.idle())
    }

    async fn tell_aftermath(&self, reply: &mut Value) {
        let tab = self.tab;
        match tab.browser.ask(EndActs { tab_id: tab.id }).await {
            Ok(after) => {
                let opened = after.tabs.iter().map(|opened| {
                    json!({ "tabId": Tab { browser: tab.browser.clone(), id: opened.tab_id }.public_id(), "url": opened.url })
                });
                let opened: Vec<_> = opened.collect();
                reply["url"] = json!(after.url);
                reply["changed"] =
                    json!(after.changes.map(|changes| self.app.refs.write(tab.public_id(), &changes)).or(after.unread));
                reply["newTabs"] = json!((!opened.is_empty()).then_some(opened));
                reply["downloads"] = json!((!after.downloads.is_empty()).then_some(after.downloads));
                reply["note"] = json!(after.unopened.map(|why| format!("A new tab was not opened. {why}")));
                reply["dialog"] = json!(after.dialog);
            }
            Err(fault) => reply["changed"] = fault.message.into(),
        }
        reply["browser"] = json!(tab.browser.kind());
    }
}
