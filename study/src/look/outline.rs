//! The `outline` view: what a page is for, in about ten lines.
//!
//! Every item gets a worth, which falls the more of its kind came before it in its region. The
//! worthiest that fit the budget are written in reading order, a line for each region.

use std::collections::HashMap;

use listwright_protocol::lists::Survey;

use super::items::{Item, Part, groups_around};
use super::roles::Role;
use super::scene::is_faint;
use super::wording::{Keywords, clip};
use super::writer::Writer;
use crate::page::Node;
use crate::sorting::Sorting;

/// In bytes, of which a token holds about three.
pub const BRIEF: usize = 950;
pub const DETAILED: usize = 20_000;
/// What a ref and its brackets cost beyond a control's words.
const REF_COST: usize = 12;
const REGIONS: [&str; 11] =
    ["dialog", "overlay", "alert", "header", "footer", "aside", "nav", "form", "frame", "menu", "main"];

struct Entry<'i, 's, 'p> {
    item: &'i Item<'s, 'p>,
    region: Option<usize>,
    /// The index of the folded list that holds it.
    list: Option<usize>,
    words: String,
    worth: f32,
    kept: bool,
}

pub fn outline<'p>(writer: &mut Writer<'_, 'p>, survey: &Survey, task: &Keywords, budget: usize) -> String {
    let scene = writer.scene;
    let items = scene.items();
    let mut entries: Vec<_> = (0..items.len()).filter_map(|index| entry(writer, &items, index)).collect();
    if task.count() == 0 && entries.iter().map(Entry::cost).sum::<usize>() <= budget * 5 / 4 {
        entries.iter_mut().for_each(|entry| entry.kept = true);
        return write(writer, &items, &entries, &[]);
    }
    let lists = folded_lists(writer, survey);
    let pager =
        [&survey.pager.next, &survey.pager.previous].map(|control| control.as_ref().map(|control| control.handle));
    let mut seen = HashMap::new();
    for entry in &mut entries {
        let node = entry.item.node;
        entry.list = lists.iter().position(|(container, _)| container.contains(node));
        let region = entry.region.and_then(|region| items[region].kind()).unwrap_or("main");
        let (kind, worth) = worth(entry.item, region);
        // Alerts compete with each other, since a page may hold dozens.
        let rivals = if region == "alert" { Some(usize::MAX) } else { entry.region };
        let before = seen.entry((rivals, entry.list, kind)).and_modify(|count| *count += 1.0).or_insert(0.0f32);
        entry.worth = match entry.list {
            _ if pager.contains(&Some(node.handle())) => 95.0,
            // The first row's controls show what every row offers.
            Some(_) if !matches!(entry.item.part, Part::Control(_)) => 0.0,
            Some(_) => 45.0 / (1.0 + 4.0 * *before),
            None => worth / (1.0 + *before * if kind == "field" && region != "aside" { 0.04 } else { 0.3 }),
        };
        if scene.modal.is_some_and(|modal| !modal.contains(node)) || (entry.worth > 8.0 && is_faint(node)) {
            entry.worth *= 0.6;
        }
        if matches!(entry.item.part, Part::Text(_)) {
            entry.words = clip(&entry.words, budget / 8);
        }
    }
    favour(&mut entries, writer, task);
    choose(
        &mut entries,
        budget.saturating_sub(lists.iter().map(|(_, line)| line.len()).sum()),
        if budget > BRIEF { 0.0 } else { 10.0 },
    );
    write(writer, &items, &entries, &lists)
}

fn entry<'i, 's, 'p>(writer: &Writer<'_, 'p>, items: &'i [Item<'s, 'p>], index: usize) -> Option<Entry<'i, 's, 'p>> {
    let item = &items[index];
    let words = match &item.part {
        Part::Group("group", name) if !name.is_empty() => format!("{}:", clip(name, 60)),
        Part::Group(..) | Part::Image(_) => return None,
        Part::Heading(level, words) => format!("{} {}", "#".repeat(*level), clip(words, 80)),
        Part::Text(words) => words.clone(),
        Part::Control(control) => writer.scene.summary(control),
    };
    // A search form in the header is the header's; a form that wraps the whole page is no region.
    let is_region = |group: &usize| items[*group].kind().is_some_and(|kind| REGIONS.contains(&kind));
    let around: Vec<_> = groups_around(items, index).filter(is_region).collect();
    let of_kind = |kinds: &'static [&str]| {
        around.iter().copied().filter(|group| items[*group].kind().is_some_and(|kind| kinds.contains(&kind)))
    };
    let region = of_kind(&["dialog", "alert"])
        .next()
        .or(of_kind(&["header", "footer", "aside"]).next_back())
        .or(around.first().copied());
    Some(Entry { item, region, list: None, words, worth: 0.0, kept: false })
}

impl Entry<'_, '_, '_> {
    fn cost(&self) -> usize {
        self.words.len() + if matches!(self.item.part, Part::Control(_)) { REF_COST } else { 3 }
    }
}

/// The kind among which an item competes, and what the first of that kind is worth.
fn worth(item: &Item, region: &str) -> (&'static str, f32) {
    let (kind, worth) = match &item.part {
        Part::Heading(1, _) => ("title", 100.0),
        Part::Heading(..) | Part::Group(..) => ("heading", 50.0),
        Part::Control(control) => match control.role {
            _ if control.node.attribute("href").is_some_and(|href| href.starts_with('#'))
                && control.name().starts_with("Skip") =>
            {
                ("unnamed", 5.0)
            }
            _ if control.submits() => ("submit", 75.0),
            Role::Checkbox | Role::Radio | Role::Option => ("choice", 55.0),
            role if role.is_field() => ("field", 90.0),
            Role::Button | Role::Tab | Role::MenuItem if !control.names.is_empty() => ("button", 65.0),
            _ if control.names.is_empty() => ("unnamed", 12.0),
            _ if super::wording::mentions(
                &super::wording::fold(&control.name()),
                "sign in|log in|login|log out|sign out|cart|basket|checkout|account|next",
            ) =>
            {
                ("way", 70.0)
            }
            _ => ("link", 40.0),
        },
        _ => ("text", if region == "alert" { 90.0 } else { 48.0 }),
    };
    let weight = match region {
        "dialog" | "alert" | "menu" => 1.6,
        "overlay" => 1.2,
        "header" | "nav" | "aside" => 0.7,
        "footer" => 0.3,
        _ => 1.0,
    };
    (kind, worth * weight)
}

/// The lists that are folded, each with its line.
fn folded_lists<'p>(writer: &Writer<'_, 'p>, survey: &Survey) -> Vec<(Node<'p>, String)> {
    let real = survey.lists.iter().filter(|list| !list.furniture && list.rows >= 4).take(2).enumerate();
    let folded = real.filter_map(|(rank, list)| {
        let container = writer.scene.page.find(list.container)?;
        // Rows of fields are a form, however alike they are.
        let typed = writer.scene.within(container).iter().filter(|control| control.takes_typing()).count();
        let stated = survey.stated.filter(|_| rank == 0).map(|total| format!(" of {total}")).unwrap_or_default();
        let cells = list.sample.first()?.iter().filter(|cell| !cell.is_empty() && !cell.starts_with("http"));
        let first = clip(&super::wording::clean(&cells.cloned().collect::<Vec<_>>().join(" | ")), 90);
        let columns = clip(&super::wording::clean(&list.columns.join(", ")), 90);
        let line = format!("list, {}{stated} rows ({columns}), first: {first}", list.rows);
        (list.rows > 15 || typed * 2 < list.rows as usize).then_some((container, line))
    });
    folded.collect()
}

/// Raises what mentions the task, with the controls that stand with it, and lowers the rest.
fn favour<'p>(entries: &mut [Entry<'_, '_, 'p>], writer: &Writer<'_, 'p>, task: &Keywords) {
    let hits: Vec<_> = entries.iter().map(|entry| task.found_in(&entry.item.words())).collect();
    let Some(best) = hits.iter().copied().max().filter(|best| *best > 0) else { return };
    let mut alike: HashMap<String, f32> = HashMap::new();
    entries.iter_mut().for_each(|entry| entry.worth *= 0.3);
    for (index, hits) in hits.into_iter().enumerate().filter(|(_, hits)| *hits > 0) {
        let repeats = alike.entry(entries[index].words.clone()).and_modify(|count| *count += 1.0).or_insert(1.0);
        let bonus = 100.0 * (hits as f32 / best as f32).powi(2) / repeats.powi(2);
        entries[index].worth += bonus;
        let node = entries[index].item.node;
        let is_small = |outer: &Node<'p>| writer.scene.within(*outer).len() <= 8 && outer.end() - outer.index() < 120;
        let company = node.ancestors().take_while(is_small).last().unwrap_or(node);
        let around = index.saturating_sub(12)..entries.len().min(index + 12);
        for other in entries[around].iter_mut().filter(|other| company.contains(other.item.node)) {
            other.worth = other.worth.max(bonus * if matches!(other.item.part, Part::Control(_)) { 0.9 } else { 0.6 });
        }
    }
}

fn choose(entries: &mut [Entry], mut budget: usize, least_worth: f32) {
    let mut order: Vec<_> = (0..entries.len()).filter(|index| entries[*index].worth > least_worth).collect();
    order.order_by(|one, other| entries[*other].worth.total_cmp(&entries[*one].worth));
    let mut regions = Vec::new();
    for index in order {
        let entry = &mut entries[index];
        let opens_line = !regions.contains(&entry.region);
        if let Some(left) = budget.checked_sub(entry.cost() + if opens_line { 30 } else { 0 }) {
            (budget, entry.kept) = (left, true);
            regions.extend(opens_line.then_some(entry.region));
        }
    }
}

fn write<'p>(
    writer: &mut Writer<'_, 'p>,
    items: &[Item],
    entries: &[Entry<'_, '_, 'p>],
    lists: &[(Node, String)],
) -> String {
    let mut lines = Vec::new();
    let mut announced = Vec::new();
    let is_same_line = |one: &&Entry, next: &&Entry| (one.region, one.list) == (next.region, next.list);
    let all: Vec<_> = entries.iter().collect();
    let written = all.chunk_by(is_same_line).filter(|run| run[0].list.is_some() || run.iter().any(|entry| entry.kept));
    let written: Vec<_> = written.flatten().copied().collect();
    for run in written.chunk_by(is_same_line) {
        let mut parts = Vec::new();
        for entry in run.iter().filter(|entry| entry.kept) {
            parts.push(match entry.item.part {
                Part::Control(control) => writer.mention(control, &entry.words),
                Part::Text(_) if !entry.words.ends_with(['.', ':', '!', '?', '…']) => format!("{} ·", entry.words),
                _ => entry.words.clone(),
            });
        }
        let left_out = run.iter().filter(|entry| !entry.kept && matches!(entry.item.part, Part::Control(_))).count();
        let lead = match (run[0].list, run[0].region.map(|region| &items[region].part)) {
            (Some(list), _) if !announced.contains(&list) => {
                announced.push(list);
                format!("{} ", lists[list].1)
            }
            _ if parts.is_empty() => continue,
            (_, Some(Part::Group(kind, name))) => format!("{kind} {}", clip(name, 40)).trim_end().to_owned() + ": ",
            _ => String::new(),
        };
        let more = if left_out > 0 && run[0].list.is_none() { format!(" +{left_out} more") } else { String::new() };
        lines.push(format!("{lead}{}", parts.join(" ").trim_end_matches(" ·")).trim_end().to_owned() + &more);
    }
    lines.join("\n")
}
