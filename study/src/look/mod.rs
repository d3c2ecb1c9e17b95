//! Outlines of pages, and the controls that labels mean.
//!
//! A `Scene` holds a page's controls with their roles and names. The views (`outline`, `tree`,
//! `forms`, `markdown`, `ask`, `changes`) describe it; `find` and `plan` decide how to act on it.

mod ask;
mod changes;
mod choices;
mod drawn_secrets;
mod find;
mod fingerprint;
mod formats;
mod forms;
mod items;
mod labels;
mod layout;
mod likeness;
mod login;
mod markdown;
mod names;
mod nearby;
mod outline;
mod overlay;
mod plan;
mod roles;
mod scene;
mod state;
#[cfg(test)]
mod tests;
mod tree;
mod wording;
mod writer;

pub use changes::{changes, digest};
pub use choices::{namesakes_refusal, offer};
pub use drawn_secrets::drawn_secrets;
pub use find::find;
pub use layout::layout;
pub use login::login_form;
pub use overlay::dismissal;

use listwright_protocol::look::{LookAt, LookView, Sight};
use listwright_protocol::{Code, Fault};

use crate::{Page, lists};
use scene::Scene;
use wording::{Keywords, clean, clip};
use writer::{Writer, part};

pub fn view(page: &Page, query: &LookAt) -> Result<Sight, Fault> {
    let scene = Scene::new(page);
    let mut writer = Writer::new(&scene);
    let task = Keywords::of(query.task.as_deref().unwrap_or_default());
    let mut answer = None;
    let (text, pages) = match (&query.ask, query.view) {
        (Some(question), _) => {
            let unanswered = "Nothing on the page answers that. Use the page's own words, or read it with view text.";
            let (fact, around) = ask::ask(&scene, question).ok_or_else(|| Code::NoMatch.because(unanswered))?;
            answer = Some(fact);
            (around, 1)
        }
        (_, LookView::Outline) => (outline::outline(&mut writer, &lists::survey(page), &task, outline::BRIEF), 1),
        (_, LookView::Source) => (outline::outline(&mut writer, &lists::survey(page), &task, outline::DETAILED), 1),
        (_, LookView::Full) => part(&tree::tree(&mut writer, &task), query.page),
        (_, LookView::Forms) => part(&forms::forms(&mut writer, &task), query.page),
        (_, LookView::Text) => part(&markdown::markdown(page, &task), query.page),
    };
    if !(1..=pages).contains(&query.page) {
        return Err(Code::BadArgument.because(format!("This view has {pages} page(s). Give a page from 1 to {pages}.")));
    }
    let frame = page.top_frame();
    Ok(Sight {
        url: clip(&clean(&frame.url), 300),
        title: clip(&clean(&frame.title), 120),
        document: frame.document,
        passage: writer.finish(&text),
        answer,
        pages,
        cut: page.is_cut(),
    })
}
