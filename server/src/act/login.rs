//! Signs in through a form of one step or two. The password is typed once, and only into a password field.

use listwright_protocol::act::{Gesture, Input};
use listwright_protocol::look::{FindLogin, LoginForm, Purpose, Spot};
use listwright_protocol::{Code, Fault};
use tokio::time::Instant;

use super::actor::Actor;

impl Actor<'_> {
    pub async fn login(&mut self, target: Option<&str>, username: Option<&str>, password: &str) -> Result<(), Fault> {
        self.keep_secret(password);
        let near =
            if target.is_some() { Some(self.find(target, Purpose::Point, None).await?.target.handle) } else { None };
        let query = FindLogin { tab_id: self.tab.id, near };
        let has_field = |form: &LoginForm| form.username.is_some() || form.password.is_some();
        let mut form = self.await_form(&query, |form| has_field(form) || form.opener.is_some()).await?;
        if let Some(opener) = &form.opener {
            self.point(opener, Gesture::Click).await?;
            form = self.await_form(&query, has_field).await?;
        }
        if !has_field(&form) {
            return Err(Code::NoMatch
                .because("The page shows no sign-in form. Open the sign-in page, or fill its fields one by one."));
        }
        match (&form.username, username) {
            (Some(field), Some(username)) => self.enter(field, username, false).await?,
            (Some(_), None) if form.password.is_none() => {
                return Err(Code::BadArgument.because("The form asks for a username first. Give one."));
            }
            _ => {}
        }
        if form.password.is_none() {
            self.send(&query, &form).await?;
            form = self.await_form(&query, |form| form.password.is_some()).await?;
        }
        let Some(field) = &form.password else {
            return Err(refusal("The site did not go on to ask for a password", &form));
        };
        self.enter(field, password, true).await?;
        self.send(&query, &form).await?;

        let before = form.complaint;
        let after = self
            .await_form(&query, |form| {
                form.password.is_none() || (form.complaint.is_some() && form.complaint != before)
            })
            .await?;
        if after.password.is_some() || (after.username.is_some() && after.complaint.is_some()) {
            return Err(refusal("The site still asks to sign in", &after));
        }
        self.note("note", after.code.then_some("The site now asks for a one-time code. Ask the user for it."));
        Ok(())
    }

    /// The form once `ready` holds, or as it is when waiting is no more use.
    async fn await_form(&self, query: &FindLogin, ready: impl Fn(&LoginForm) -> bool) -> Result<LoginForm, Fault> {
        let (start, mut may_wait) = (Instant::now(), true);
        loop {
            let form = match self.tab.browser.ask(query.clone()).await {
                Err(fault) if fault.code == Code::Navigating => None,
                form => Some(form?),
            };
            if form.as_ref().is_some_and(&ready) || !may_wait {
                return Ok(form.unwrap_or_default());
            }
            may_wait = self.is_worth_waiting(start).await?;
        }
    }

    async fn enter(&mut self, field: &Spot, text: &str, secret: bool) -> Result<(), Fault> {
        self.point(field, Gesture::Reach).await?;
        if self.input(Input::Type { field: field.handle, text: text.to_owned(), secret }).await?.rejected {
            let what = if secret { "password" } else { "username" };
            return Err(
                Code::NotUsable.because(format!("The form did not take the {what}: it may be too long for its field."))
            );
        }
        Ok(())
    }

    /// Looks again first, since typing may have redrawn the form or enabled its button.
    async fn send(&mut self, query: &FindLogin, typed_in: &LoginForm) -> Result<(), Fault> {
        self.settle(30, 1000).await?;
        let form = self.tab.browser.ask(query.clone()).await?;
        let field = form.password.as_ref().or(form.username.as_ref());
        let outcome = match (&form.submit, field) {
            // The page went on by itself.
            _ if form.password.is_some() != typed_in.password.is_some() => return Ok(()),
            (Some(button), _) => self.point(button, Gesture::Click).await?,
            (None, Some(field)) => self.input(Input::Send { field: field.handle }).await?,
            (None, None) => return Ok(()),
        };
        if let Some(why) = outcome.invalid {
            return Err(Code::NotUsable.because(format!("The sign-in form was not sent. {why}")));
        }
        self.settle(60, 5000).await.map(drop)
    }
}

fn refusal(what: &str, form: &LoginForm) -> Fault {
    let says = form.complaint.as_ref().map(|complaint| format!(", and says '{complaint}'")).unwrap_or_default();
    Code::Login.because(format!("{what}{says}. It was not retried. Check the credentials, or ask the user to sign in."))
}
