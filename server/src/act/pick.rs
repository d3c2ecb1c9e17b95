//! Chooses an option of a custom list as a person would: open it, type to narrow it, press the option.

use std::time::Duration;

use listwright_protocol::act::{Gesture, Input};
use listwright_protocol::look::{FindOption, Found, Offer};
use listwright_protocol::{Code, Fault, Handle};
use listwright_study::look::namesakes_refusal;
use listwright_study::page::shorten;
use tokio::time::Instant;

use super::actor::Actor;
use super::fill::{Proof, UNREAD};
use super::keys;

/// How long a list that shows no activity may still take to answer a press, and to answer typing.
const TO_OPEN: Duration = Duration::from_millis(250);
const TO_SEARCH: Duration = Duration::from_millis(1200);
const WHILE_BUSY: Duration = Duration::from_secs(8);
const MOST_SCROLLS: usize = 100;

impl Actor<'_> {
    pub async fn pick(&mut self, found: &Found, value: &str, decoys: &[Handle], strict: bool) -> Result<(), Fault> {
        let query = FindOption {
            tab_id: self.tab.id,
            control: found.target.handle,
            value: value.to_owned(),
            decoys: decoys.to_vec(),
        };
        let mut offer = self.offer(&query).await?;
        // In a list of several choices, a second press would undo the first.
        if offer.shown == value && !(strict && offer.typed) {
            self.note("value", offer.shown);
            return Ok(());
        }
        let before = offer.shown.clone();
        if !offer.open {
            self.point(&found.spot, Gesture::Click).await?;
            offer = self.awaited(&query, TO_OPEN).await?;
        }
        let (at_first, several) = (offer.names.clone(), offer.several);
        let typed_in = offer.filter.filter(|_| !offer.exact);
        if let Some(field) = typed_in {
            offer = self.search(&query, field).await?;
        } else if !offer.open && offer.names.is_empty() {
            self.input(Input::Key { to: Some(query.control), key: keys::named("ArrowDown") }).await?;
            offer = self.awaited(&query, TO_SEARCH).await?;
        }
        if let Some(pane) = offer.pane.filter(|_| offer.option.is_none() && !offer.exact) {
            offer = self.scroll_through(&query, pane).await?;
        }
        if offer.option.is_some() {
            return self.press_option(&query, offer, before).await;
        }
        if let Some(field) = typed_in.filter(|field| *field == query.control && !strict && !offer.empty && !offer.exact)
            && self.takes_free_text(field, value).await?
        {
            self.note("value", shorten(value, 80));
            self.note("note", "No option matched, so the text was left as typed.");
            return Ok(());
        }
        if let Some(field) = typed_in {
            self.input(Input::Restore { field }).await.ok();
        }
        self.close(&query).await?;
        if !offer.namesakes.is_empty() {
            let why = namesakes_refusal(&shorten(value, 60), &offer.namesakes);
            return Err(Code::Ambiguous.because(format!("The {} {why}", found.called)));
        }
        if several && value.contains(',') {
            for part in value.split(',').map(str::trim) {
                Box::pin(self.pick(found, part, decoys, true)).await?;
            }
            return Ok(());
        }
        let names = if at_first.is_empty() { offer.names } else { at_first };
        let offered = if names.is_empty() {
            "It offered none. For plain text, use fill.".to_owned()
        } else {
            format!("It offers: {}.", names.join(" | "))
        };
        Err(Code::NoMatch.because(format!("The {} has no option '{}'. {offered}", found.called, shorten(value, 60))))
    }

    pub async fn offer(&self, query: &FindOption) -> Result<Offer, Fault> {
        self.tab.browser.ask(query.clone()).await
    }

    /// The offer as soon as it holds the very value, else once the list has stopped changing.
    async fn awaited(&self, query: &FindOption, least: Duration) -> Result<Offer, Fault> {
        let start = Instant::now();
        loop {
            let idle = self.settle(30, 200).await?;
            let offer = self.offer(query).await?;
            let may_type = least == TO_OPEN && offer.filter.is_some();
            if offer.exact || start.elapsed() > if idle || may_type { least } else { WHILE_BUSY } {
                return Ok(offer);
            }
            tokio::time::sleep(Duration::from_millis(40)).await;
        }
    }

    /// A search may know "Paris" and yet show "Paris, France", so the first word is tried too.
    async fn search(&self, query: &FindOption, field: Handle) -> Result<Offer, Fault> {
        let first_word =
            query.value.split([' ', ',']).next().filter(|word| word.len() > 1 && word.len() < query.value.len());
        let mut offer = Offer::default();
        for text in std::iter::once(query.value.as_str()).chain(first_word) {
            self.input(Input::Type { field, text: text.to_owned(), secret: false }).await?;
            let empty = offer.empty;
            offer = self.awaited(query, TO_SEARCH).await?;
            offer.empty |= empty;
            if offer.option.is_some() || !offer.namesakes.is_empty() {
                break;
            }
        }
        Ok(offer)
    }

    /// A long list draws only the options in view.
    async fn scroll_through(&self, query: &FindOption, pane: Handle) -> Result<Offer, Fault> {
        let mut offer = Offer::default();
        for step in 0..MOST_SCROLLS {
            let at_end = self.input(Input::Scroll { pane, restart: step == 0 }).await?.rejected;
            offer = self.offer(query).await?;
            if offer.exact || at_end {
                break;
            }
        }
        Ok(offer)
    }

    async fn press_option(&mut self, query: &FindOption, mut offer: Offer, before: String) -> Result<(), Fault> {
        let was_selected = offer.selected;
        for _ in 0..4 {
            let Some(spot) = offer.option.clone().filter(|_| !offer.selected) else { break };
            match self.input(Input::Point { spot, gesture: Gesture::Click, through: true }).await {
                // The list was redrawn before the press.
                Err(fault) if fault.code == Code::StaleRef => offer = self.awaited(query, TO_SEARCH).await?,
                pressed => {
                    pressed?;
                    offer.selected = true;
                }
            }
        }
        if !offer.selected {
            return Err(Code::NotUsable.because("The list kept changing, and no option was pressed. Try again."));
        }
        let option = offer.names.last().cloned().unwrap_or_default();
        self.note("option", option.as_str());
        let query = FindOption { value: option, ..query.clone() };
        // The choice may have led to another page, or opened a dialog.
        let Ok((is_taken, after)) = self.outcome_of_press(&query, &offer, &before).await else {
            self.note("note", UNREAD);
            return Ok(());
        };
        self.note("value", after.shown.as_str());
        if !is_taken && !was_selected {
            return Err(Code::NotUsable.because(format!(
                "The option '{}' was pressed once, but the field does not show it. See what the page says.",
                shorten(&query.value, 60)
            )));
        }
        self.proofs.push(Proof::Choice { query, before });
        Ok(())
    }

    /// Whether the page shows that it took the option, and the offer once the list is closed.
    async fn outcome_of_press(
        &self,
        query: &FindOption,
        pressed: &Offer,
        before: &str,
    ) -> Result<(bool, Offer), Fault> {
        let start = Instant::now();
        self.settle(30, 1000).await?;
        let has_answered = |now: &Offer| now.selected || now.shown != pressed.shown || now.option != pressed.option;
        let mut now = self.offer(query).await?;
        while !has_answered(&now) && self.is_worth_waiting(start).await? {
            now = self.offer(query).await?;
        }
        // Text that was typed to narrow the list reads like a choice, so there the list must have answered the press.
        let is_ignored = !has_answered(&now) && pressed.typed;
        let is_plain = now.selected || pressed.menu && has_answered(&now);
        let mut after = self.close(query).await?;
        loop {
            // A field may show a code or a count in the option's place, or a tag beside itself.
            let is_other = after.shown != query.value && pressed.others.contains(&after.shown);
            let is_shown = !is_other && (after.holds || after.shown != before && !after.shown.is_empty())
                || after.option.is_some() && after.option != pressed.option && !after.typed && after.shown == before;
            if is_plain || is_shown || is_ignored || !self.is_worth_waiting(start).await? {
                return Ok((is_plain || is_shown && !is_ignored, after));
            }
            after = self.offer(query).await?;
        }
    }

    /// A box that only suggests keeps its text when it loses focus; one that insists on an option drops it.
    async fn takes_free_text(&self, field: Handle, text: &str) -> Result<bool, Fault> {
        self.input(Input::Type { field, text: text.to_owned(), secret: false }).await?;
        self.input(Input::Leave { field }).await?;
        self.settle(250, 600).await?;
        Ok(self.input(Input::Leave { field }).await?.value.as_deref() == Some(text))
    }

    /// Escape comes last, since it may also close a dialog around the list.
    async fn close(&self, query: &FindOption) -> Result<Offer, Fault> {
        let mut offer = self.offer(query).await?;
        for input in [
            Input::Leave { field: query.control },
            Input::Key { to: offer.filter.or(Some(query.control)), key: keys::named("Escape") },
        ] {
            if offer.open && self.input(input).await.is_ok() {
                self.settle(50, 400).await?;
                offer = self.offer(query).await?;
            }
        }
        Ok(offer)
    }
}
