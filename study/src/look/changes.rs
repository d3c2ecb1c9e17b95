//! What an action changed: the lines that are new or different, and those that are gone.

use std::collections::{HashMap, HashSet};

use listwright_protocol::look::{Digest, Passage};

use super::items::{Item, Part, groups_around};
use super::outline::{BRIEF, outline};
use super::scene::Scene;
use super::wording::{Keywords, clip};
use super::writer::Writer;
use crate::{Page, lists};

/// Past this many bytes of news, an outline says more than a list of them.
const MOST_NEWS: usize = 1200;

pub fn digest(page: &Page) -> Digest {
    let scene = Scene::new(page);
    Digest {
        document: page.top_frame().document,
        lines: scene.items().iter().filter_map(|item| line(&scene, item)).collect(),
    }
}

/// An item's words, and the id of its element if it is a control.
fn line<'p>(scene: &Scene<'p>, item: &Item<'_, 'p>) -> Option<(i32, String)> {
    match &item.part {
        Part::Control(control) => Some((item.node.handle().id, scene.summary(control))),
        Part::Heading(_, words) | Part::Text(words) => Some((0, clip(words, 200))),
        Part::Group(..) | Part::Image(_) => None,
    }
}

pub fn changes(page: &Page, before: &Digest) -> Passage {
    let scene = Scene::new(page);
    let mut writer = Writer::new(&scene);
    let same_page = before.document == page.top_frame().document;
    let text = match same_page.then(|| differences(&mut writer, before)).flatten() {
        Some(differences) => differences,
        None => {
            let lead = if same_page { "Much changed. The page now:" } else { "A new page:" };
            format!("{lead}\n{}", outline(&mut writer, &lists::survey(page), &Keywords::of(""), BRIEF))
        }
    };
    writer.finish(&text)
}

fn differences(writer: &mut Writer, before: &Digest) -> Option<String> {
    let scene = writer.scene;
    let items = scene.items();
    let mut unseen: HashMap<&str, usize> = HashMap::new();
    before.lines.iter().for_each(|(_, words)| *unseen.entry(words).or_default() += 1);
    let known: HashSet<_> = before.lines.iter().map(|(id, words)| (*id, words.as_str())).collect();
    let mut lines: Vec<_> =
        items.iter().enumerate().filter_map(|(index, item)| Some((index, line(scene, item)?))).collect();
    let mut take = |words: &str| unseen.get_mut(words).filter(|count| **count > 0).map(|count| *count -= 1).is_some();
    // Controls that are as they were go first, so that a new row's button is not taken for an old row's.
    lines.retain(|(_, (id, words))| !(*id != 0 && known.contains(&(*id, words)) && take(words)));
    lines.retain(|(_, (_, words))| !take(words));

    let changed: HashSet<_> = lines.iter().map(|(_, (id, _))| *id).filter(|id| *id != 0).collect();
    let gone: Vec<_> = before.lines.iter().filter(|(id, words)| take(words) && !changed.contains(id)).collect();
    // The fields of a long form that was just filled are no reason to lose the one line that says it was sent.
    let old: HashSet<_> = before.lines.iter().map(|(id, _)| *id).filter(|id| *id != 0).collect();
    let cost = |(id, words): &(i32, String)| (words.len() + 10) / if old.contains(id) { 3 } else { 1 };
    if lines.iter().map(|(_, line)| cost(line)).sum::<usize>() > MOST_NEWS {
        return None;
    }
    let layer = |index: usize| {
        groups_around(&items, index)
            .filter_map(|group| items[group].kind())
            .find(|kind| ["dialog", "alert", "menu"].contains(kind))
    };
    let mut text = String::new();
    for run in lines.chunk_by(|(one, _), (next, _)| layer(*one) == layer(*next)) {
        let parts = run.iter().map(|(index, (_, words))| match items[*index].part {
            Part::Control(control) => writer.mention(control, words),
            _ => words.clone(),
        });
        text += &format!("{}: {}\n", layer(run[0].0).unwrap_or("now"), parts.collect::<Vec<_>>().join(" · "));
    }
    if !gone.is_empty() {
        let named: Vec<_> = gone.iter().take(4).map(|(_, words)| clip(words, 40)).collect();
        text += &format!("gone: {}", named.join(" · "));
        text.extend((gone.len() > named.len()).then(|| format!(" +{} more", gone.len() - named.len())));
    }
    Some(if text.is_empty() { "Nothing on the page changed.".to_owned() } else { text.trim_end().to_owned() })
}

#[cfg(test)]
mod tests {
    use super::super::tests::shown;
    use super::*;

    #[test]
    fn only_what_changed_is_told() {
        let page = |value: &str, rest: &str| {
            Page::from_html(&format!("<h1>Order</h1><input aria-label=Name value='{value}'>{rest}"))
        };
        let before = digest(&page("", "<p>Draft</p>"));
        assert_eq!(shown(&changes(&page("", "<p>Draft</p>"), &before)), "Nothing on the page changed.");
        assert_eq!(
            shown(&changes(&page("Ada", "<div role=alert>Saved <button>Undo</button></div>"), &before)),
            "now: [e0 textbox Name = Ada]\nalert: Saved · [e1 button Undo]\ngone: Draft"
        );
    }
}
