//! The `full` view: everything that the page shows, as an indented tree.

use super::items::{Item, Part, groups_around};
use super::wording::{Keywords, clean, clip};
use super::writer::Writer;

pub fn tree<'p>(writer: &mut Writer<'_, 'p>, task: &Keywords) -> String {
    let items = writer.scene.items();
    // The parts of a row or of a list's item share one line.
    let mut lines: Vec<(Option<usize>, usize, String)> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let is_record = |group: &usize| matches!(items[*group].kind(), Some("row" | "item"));
        let depth = groups_around(&items, index).filter(|group| !is_record(group)).count();
        let record = item.group.filter(is_record).filter(|_| item.kind().is_none());
        let words = written(writer, item);
        match lines.last_mut() {
            _ if is_record(&index) => {}
            Some((last, _, line)) if record.is_some() && *last == record && line.len() < 600 => {
                *line += &format!(" | {words}")
            }
            _ => lines.push((record, depth, if record.is_some() { format!("- {words}") } else { words })),
        }
    }
    let kept = lines.into_iter().filter(|(_, _, line)| task.count() == 0 || task.found_in(line) > 0);
    kept.map(|(_, depth, line)| format!("{}{line}\n", " ".repeat(depth.min(12)))).collect()
}

fn written<'p>(writer: &mut Writer<'_, 'p>, item: &Item<'_, 'p>) -> String {
    match &item.part {
        Part::Group(kind, name) => format!("{kind} {name}").trim_end().to_owned() + ":",
        Part::Heading(level, words) => format!("{} {words}", "#".repeat(*level)),
        Part::Text(words) => words.clone(),
        Part::Image(words) => format!("(image: {words})"),
        Part::Control(control) => {
            let origin: String = control.node.page().top_frame().url.split_inclusive('/').take(3).collect();
            let href = control.node.attribute("href").filter(|href| href.starts_with("http")).map(clean);
            let address = href.map(|href| format!("({})", clip(&href.replacen(&origin, "/", 1), 200)));
            writer.control(control) + &address.unwrap_or_default()
        }
    }
}
