//! Makes a control hold a value, by the study's plan, and reads the value back.

use listwright_protocol::act::{Gesture, Input};
use listwright_protocol::look::{FindControl, FindOption, Found, Plan, Purpose};
use listwright_protocol::{Code, Fault, Handle};
use listwright_study::page::shorten;

use tokio::time::Instant;

use super::actor::Actor;

/// How to tell that a value which a step set still holds.
pub enum Proof {
    Field(Handle),
    /// The plan for it must be empty.
    Toggle(FindControl),
    /// The list's control must not have gone back to showing `before`.
    Choice {
        query: FindOption,
        before: String,
    },
}

pub const UNREAD: &str = "The value could not be read back.";

impl Actor<'_> {
    /// Reads back what the step set, now that the page has had time to undo it. A control that has gone is not judged.
    pub async fn check_proofs(&mut self) -> Result<(), Fault> {
        for proof in std::mem::take(&mut self.proofs) {
            let undone = match proof {
                Proof::Field(field) => {
                    self.input(Input::Recheck { field }).await.ok().filter(|now| now.rejected).and_then(|now| now.value)
                }
                Proof::Toggle(query) => self.look_for(&query).await.ok().filter(is_unset).map(|now| now.value),
                Proof::Choice { query, before } => self
                    .offer(&query)
                    .await
                    .ok()
                    .map(|now| now.shown)
                    .filter(|shown| *shown == before && self.noted("value") != Some(shown.as_str())),
            };
            if let Some(value) = undone.map(|value| shorten(&value, 80)) {
                self.note("value", value.as_str());
                return Err(Code::NotUsable.because(format!(
                    "The {} took the value, but the page then made it '{value}'. See what the page says.",
                    self.noted("on").unwrap_or("field")
                )));
            }
        }
        Ok(())
    }

    pub async fn fill(
        &mut self,
        target: Option<&str>,
        value: &str,
        purpose: Purpose,
        strict: bool,
    ) -> Result<(), Fault> {
        let mut tries = 0;
        let found = loop {
            let found = self.find(target, purpose, Some(value)).await?;
            tries += 1;
            match self.point(&found.spot, Gesture::Reach).await {
                Err(fault) if fault.code == Code::StaleRef && tries < 4 => {}
                reached => break reached.map(|_| found)?,
            }
        };
        if found.secret {
            self.keep_secret(value);
        }
        let (field, secret) = (found.target.handle, found.secret);
        let input = match found.plan.clone() {
            Plan::Suggest { decoys } if strict => return self.pick(&found, value, &decoys, true).await,
            Plan::Type | Plan::Suggest { .. } => Input::Type { field, text: value.to_owned(), secret },
            Plan::Assign { value } => Input::Assign { field, value },
            Plan::Choose { options } => Input::Choose { field, options },
            Plan::Slide { to } => Input::Slide { field, to },
            Plan::Toggle { spots, verifiable } => {
                for spot in &spots {
                    self.point(spot, Gesture::Click).await?;
                }
                self.note("note", (!verifiable).then_some(UNREAD));
                return self.confirm_toggle(target, value, found, verifiable && !spots.is_empty()).await;
            }
            Plan::Pick { values, decoys } => {
                for value in &values {
                    self.pick(&found, value, &decoys, strict).await?;
                }
                return Ok(());
            }
            Plan::Parts { parts } => {
                let mut held = Vec::new();
                for (part, text) in parts {
                    let outcome = self.input(Input::TypePart { field: part.handle, text, secret }).await?;
                    self.proofs.push(Proof::Field(part.handle));
                    held.push(outcome.value.filter(|_| !outcome.rejected).ok_or_else(|| rejection(&found, None))?);
                }
                self.note("value", held.join(" "));
                return Ok(());
            }
            Plan::Press | Plan::Attach | Plan::Send => {
                return Err(
                    Code::NotUsable.because(format!("The {} takes no typing. Use fill or click.", found.called))
                );
            }
        };
        let outcome = self.input(input).await?;
        if outcome.rejected {
            return Err(rejection(&found, outcome.value));
        }
        self.proofs.push(Proof::Field(field));
        self.note("value", outcome.value.map(|value| shorten(&value, 80)));
        Ok(())
    }

    /// Asks for the same plan again: it is empty once every box is as wanted. Nothing is pressed twice.
    async fn confirm_toggle(
        &mut self,
        target: Option<&str>,
        value: &str,
        mut found: Found,
        check: bool,
    ) -> Result<(), Fault> {
        let (query, start) = (self.query(target, Purpose::Fill, Some(value))?, Instant::now());
        while check && is_unset(&found) {
            match self.look_for(&query).await {
                Ok(now) => found = now,
                // The press may have led to another page, or opened a dialog.
                Err(_) => {
                    self.note("note", UNREAD);
                    return Ok(());
                }
            }
            if is_unset(&found) && !self.is_worth_waiting(start).await? {
                return Err(Code::NotUsable.because(format!(
                    "The {} was pressed once, but is still {}. See what the page says.",
                    found.called, found.value
                )));
            }
        }
        self.proofs.extend(check.then_some(Proof::Toggle(query)));
        self.note("value", found.value);
        Ok(())
    }
}

fn is_unset(found: &Found) -> bool {
    matches!(&found.plan, Plan::Toggle { spots, .. } if !spots.is_empty())
}

fn rejection(found: &Found, became: Option<String>) -> Fault {
    let became = became.map(|value| format!(": it made it '{}'", shorten(&value, 80))).unwrap_or_default();
    Code::NotUsable.because(format!(
        "The {} did not take that value{became}. Give one in the format that it expects.",
        found.called
    ))
}
