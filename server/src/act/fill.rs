//! Makes a control hold a value, by the study's plan, and reads the value back.

use listwright_protocol::act::{Gesture, Input};
use listwright_protocol::look::{Found, Plan, Purpose};
use listwright_protocol::{Code, Fault};
use listwright_study::page::shorten;

use tokio::time::Instant;

use super::actor::Actor;

impl Actor<'_> {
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
            Plan::Type => Input::Type { field, text: value.to_owned(), secret },
            Plan::Assign { value } => Input::Assign { field, value },
            Plan::Choose { options } => Input::Choose { field, options },
            Plan::Slide { to } => Input::Slide { field, to },
            Plan::Toggle { spots, verifiable } => {
                for spot in &spots {
                    self.point(spot, Gesture::Click).await?;
                }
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
        while check && !matches!(&found.plan, Plan::Toggle { spots, .. } if spots.is_empty()) {
            match self.look_for(&query).await {
                Ok(now) => found = now,
                // The press may have led to another page, or opened a dialog.
                Err(_) => return Ok(()),
            }
            if matches!(&found.plan, Plan::Toggle { spots, .. } if !spots.is_empty())
                && !self.is_worth_waiting(start).await?
            {
                return Err(Code::NotUsable.because(format!(
                    "The {} was pressed once, but is still {}. See what the page says.",
                    found.called, found.value
                )));
            }
        }
        self.note("value", found.value);
        Ok(())
    }
}

fn rejection(found: &Found, became: Option<String>) -> Fault {
    let became = became.map(|value| format!(": it made it '{}'", shorten(&value, 80))).unwrap_or_default();
    Code::NotUsable
        .because(format!("The {} did not take that value{became}. Give one in the form that it expects.", found.called))
}
