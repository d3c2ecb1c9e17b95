//! The steps that a job may take before it reads a list: those that plainly only search, filter or sort.

use listwright_protocol::act::{BeginActs, EndActs};
use listwright_protocol::jobs::VetControl;
use listwright_protocol::look::{Found, Purpose};
use listwright_protocol::{Code, Fault};
use listwright_study::mask;

use super::actor::Actor;
use super::steps::{Action, Step, Verb};
use crate::App;
use crate::browsers::Tab;

const MOST_STEPS: usize = 20;
const ELSEWHERE: &str = "steps may only search, filter or sort. Do anything else with page_act, then extract that tab.";

/// Refuses what no search needs, before any page is loaded.
pub fn check_search(steps: &[Step]) -> Result<(), Fault> {
    if steps.len() > MOST_STEPS {
        return Err(Code::BadArgument.because(format!("Give at most {MOST_STEPS} steps.")));
    }
    for (index, step) in steps.iter().enumerate() {
        let refused = || Code::NotAllowed.because(format!("Step {} is refused: {ELSEWHERE}", index + 1));
        // With no target, a key goes to whatever has focus.
        let is_in_field = index > 0 && matches!(steps[index - 1].verb, Verb::Fill | Verb::Type);
        match step.action() {
            _ if matches!(step.verb, Verb::Login | Verb::Upload | Verb::Drag | Verb::Dialog) => return Err(refused()),
            Err(why) => return Err(Code::BadArgument.because(format!("Step {} {why}.", index + 1))),
            Ok(Action::Press { target, key }) if key.key != "Enter" || (target.is_none() && !is_in_field) => {
                return Err(refused());
            }
            Ok(_) => {}
        }
    }
    Ok(())
}

/// `tab` is claimed already.
pub async fn search(app: &App, tab: &Tab, steps: &[Step]) -> Result<(), Fault> {
    tab.browser.ask(BeginActs { tab_id: tab.id }).await?;
    let mut actor = Actor::new(app, tab);
    actor.only_searches = true;
    let outcome = async {
        for (index, step) in steps.iter().enumerate() {
            let named = |code: Code, why: &str| code.because(format!("Step {}: {}", index + 1, mask::text(why)));
            let action = step.action().map_err(|why| named(Code::NotUsable, why))?;
            actor.run(&action, index + 1 == steps.len()).await.map_err(|fault| named(fault.code, &fault.message))?;
        }
        Ok(())
    };
    let outcome = outcome.await;
    tab.browser.ask(EndActs { tab_id: tab.id }).await.ok();
    outcome
}

impl Actor<'_> {
    pub async fn vet(&self, found: &Found, purpose: Purpose) -> Result<(), Fault> {
        let ask =
            VetControl { tab_id: self.tab.id, control: found.target.handle, called: found.called.clone(), purpose };
        if !self.only_searches || (!found.secret && self.tab.browser.ask(ask).await?) {
            return Ok(());
        }
        Err(Code::NotAllowed
            .because(format!("The {} was not used, since it may change data: {ELSEWHERE}", found.called)))
    }
}
