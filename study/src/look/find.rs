//! The one control that a step means, or the reason why there is none.

use listwright_protocol::Code;
use listwright_protocol::look::{FindControl, Finding, Found, Plan, Purpose, Wanted};

use super::labels::{Match, SURE};
use super::plan::plan;
use super::roles::Role;
use super::scene::{Control, Scene, is_shown};
use super::wording::{clean, clip, fold};
use super::writer::Writer;
use crate::page::{Flags, Page};

/// A code, and words that may mention controls.
pub type Refusal = (Code, String);

pub fn find(page: &Page, query: &FindControl) -> Finding {
    let scene = Scene::new(page);
    let mut writer = Writer::new(&scene);
    match found(&mut writer, query) {
        Ok(found) => Finding::Found(Box::new(found)),
        Err((code, why)) => Finding::Refused { code, why: writer.finish(&why) },
    }
}

fn found(writer: &mut Writer, query: &FindControl) -> Result<Found, Refusal> {
    let scene = writer.scene;
    let (mut chosen, remembered) = choose(writer, query)?;
    let plan = match query.purpose {
        Purpose::See | Purpose::Point => Plan::Press,
        purpose => plan(writer, &mut chosen, purpose, query.value.as_deref().unwrap_or_default())?,
    };
    let Match { control, members, score } = chosen;
    let checked: Vec<_> = members.iter().filter(|member| member.is_checked()).map(Control::name).collect();
    Ok(Found {
        target: scene.target(&control),
        called: if members.len() > 1 { format!("{} group", control.role.word()) } else { control.called() },
        spot: scene.spot(control.node),
        sure: score >= SURE,
        remembered,
        likeness: scene.likeness(&control).filter(|_| members.is_empty()),
        secret: control.is_secret(),
        value: if checked.is_empty() { scene.value(&control) } else { checked.join(", ") },
        plan,
    })
}

/// The match, and whether site memory made it.
fn choose<'p>(writer: &mut Writer<'_, 'p>, query: &FindControl) -> Result<(Match<'p>, bool), Refusal> {
    let scene = writer.scene;
    let only = |control| Match { control, members: Vec::new(), score: SURE };
    let (mut matches, named) = match &query.wanted {
        Wanted::Known(target) => {
            let control =
                scene.recall(*target).filter(|control| is_shown(control.node) || scene.control(control.node).is_some());
            let gone = "That ref's element is no longer shown, or has changed. Call page_look for fresh refs.";
            return control.map(|control| (only(control), false)).ok_or((Code::StaleRef, gone.to_owned()));
        }
        Wanted::Implied => return implied(scene).map(|control| (only(control), false)),
        Wanted::Css(selector) => {
            let usable = scene
                .page
                .select(selector)
                .into_iter()
                .filter(|node| is_shown(*node) || scene.control(*node).is_some());
            (usable.map(|node| only(scene.as_control(node))).collect(), format!("css={selector}"))
        }
        Wanted::Label(label) if query.purpose == Purpose::See => {
            (scene.shows(label).then(|| only(scene.as_control(scene.page.root()))).into_iter().collect(), label.clone())
        }
        Wanted::Label(label) => {
            let matches = scene.matches(label, query.purpose);
            let memory = query.memory.as_ref().filter(|_| matches.iter().all(|found| found.score < SURE));
            if let Some(control) = memory.and_then(|memory| scene.remembered(&fold(label), memory)) {
                return Ok((Match { score: SURE - 1, ..only(control.clone()) }, true));
            }
            (matches, label.clone())
        }
    };
    let named = clip(&clean(&named), 80);
    match matches.len() {
        0 => Err((Code::NoMatch, missing(writer, &named, query))),
        count if count == 1 || query.purpose == Purpose::See => Ok((matches.swap_remove(0), false)),
        count => {
            let listed = writer.list(matches.iter().take(6).map(|found| &found.control));
            Err((
                Code::Ambiguous,
                format!("'{named}' fits {count} targets equally well: {listed}. Give the ref of the one you mean."),
            ))
        }
    }
}

fn missing(writer: &mut Writer, named: &str, query: &FindControl) -> String {
    let scene = writer.scene;
    if matches!(query.wanted, Wanted::Css(_)) {
        return format!("Nothing that is shown matches '{named}'. Correct the selector, or take a ref from page_look.");
    }
    let hidden = if scene.hides(named) { " One is hidden: first open the menu or section that holds it." } else { "" };
    let nearest = writer.list(scene.nearest(named, query.purpose));
    let nearest = if nearest.is_empty() { nearest } else { format!(" The nearest are {nearest}.") };
    format!("Nothing on the page is called '{named}'.{hidden}{nearest} Give a label or a ref from page_look.")
}

fn implied<'p>(scene: &Scene<'p>) -> Result<Control<'p>, Refusal> {
    let focused = scene.controls.iter().rfind(|control| control.node.has(Flags::FOCUSED));
    let of_only_form = || {
        let first = scene.fields().find(|field| field.role != Role::File)?;
        scene.fields().all(|field| scene.form_of(field) == scene.form_of(first)).then_some(first)
    };
    let advice = "No field has focus, and the page has no single form. Give a target.";
    focused.or_else(of_only_form).cloned().ok_or((Code::NoMatch, advice.to_owned()))
}
