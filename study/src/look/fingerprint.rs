//! Knows a control again after a redraw, and notices when its element has come to stand for another row.

use listwright_protocol::look::{Fingerprint, Target};

use super::roles::{Role, structure};
use super::scene::{Control, Scene};
use super::wording::{first_lines, fold};
use crate::dom::sketch::hash;
use crate::page::Node;

const MOST_LINES: usize = 4;

impl<'p> Scene<'p> {
    pub fn target(&self, control: &Control<'p>) -> Target {
        let node = control.node;
        let mut print = Fingerprint {
            own: own(control),
            page: hash(&node.frame().url),
            record: 0,
            lines: 0,
            climb: 0,
            unique: true,
        };
        let namesakes = self.namesakes(control);
        let place = namesakes.partition_point(|other| *other < node);
        let rivals =
            namesakes[place.saturating_sub(20)..namesakes.len().min(place + 20)].iter().filter(|other| **other != node);
        let rivals: Vec<_> = rivals
            .map(|rival| self.record(&self.as_control(*rival)).map(|(_, lines)| lines).unwrap_or_default())
            .collect();
        print.unique = rivals.is_empty();
        if let Some((row, lines)) = self.record(control) {
            // As few lines as tell the row apart, so that a count further down may change.
            let has_words = |count: usize| lines[..count].iter().any(|line| line.chars().any(char::is_alphabetic));
            let tells =
                |count: &usize| has_words(*count) && !rivals.iter().any(|rival| rival.starts_with(&lines[..*count]));
            let count = (1..=lines.len()).find(tells).unwrap_or(lines.len());
            print.unique = !rivals.iter().any(|rival| rival.starts_with(&lines[..count]));
            (print.record, print.lines) = (hash(&lines[..count].join("\n")), count as u8);
            print.climb = (node.depth() - row.depth()) as u16;
        }
        Target { handle: node.handle(), print }
    }

    /// The row or section that a control belongs to, with its first lines.
    pub fn record(&self, control: &Control<'p>) -> Option<(Node<'p>, Vec<String>)> {
        let node = control.node;
        let namesakes = self.namesakes(control);
        let place = namesakes.partition_point(|other| *other < node);
        let neighbours = &namesakes[place.saturating_sub(1)..namesakes.len().min(place + 2)];
        let is_own = |outer: &Node| neighbours.iter().all(|other| *other == node || !outer.contains(*other));
        let declared = node
            .ancestors()
            .take_while(is_own)
            .find(|outer| matches!(structure(*outer), Some("row" | "item" | "article")));
        let largest = || node.ancestors().take_while(is_own).last().filter(|_| namesakes.len() > 1);
        [declared, largest()]
            .into_iter()
            .flatten()
            .map(|row| (row, first_lines(row, Some(node), MOST_LINES)))
            .find(|(_, lines)| !lines.is_empty())
    }

    /// The same element if it still stands for the same thing, else the one control that unmistakably replaced it.
    pub fn recall(&self, Target { handle, print }: Target) -> Option<Control<'p>> {
        let same = self
            .page
            .find(handle)
            .map(|node| self.as_control(node))
            .filter(|control| is_in_record(control.node, print));
        let is_twin = |control: &&Control| {
            let frame = control.node.frame();
            (frame.id, frame.document, hash(&frame.url)) == (handle.frame, handle.document, print.page)
                && own(control) == print.own
                && is_in_record(control.node, print)
        };
        if same.as_ref().is_some_and(|control| own(control) == print.own) {
            return same;
        }
        let twins: Vec<_> = self.controls.iter().filter(is_twin).take(2).collect();
        match twins[..] {
            [twin] if print.unique => Some(twin.clone()),
            // A button may rename itself, as Play does to Pause. One of a row of its kind may have been reused.
            _ => same.filter(|control| is_renamable(control, print)),
        }
    }
}

/// Leaves out counts, so that "Cart (1)" is still "Cart (0)", but not the numbers that a name consists of.
fn own(control: &Control) -> u32 {
    let name = control.name();
    let name = name.split('(').next().filter(|lead| !lead.is_empty()).unwrap_or(&name);
    let address = control.node.attribute("href").unwrap_or_default();
    let role = if control.role == Role::Password { Role::Textbox } else { control.role };
    hash(&format!("{} {} {address}", role.word(), fold(name)))
}

fn is_in_record(node: Node, print: Fingerprint) -> bool {
    let row = || node.ancestors().nth(usize::from(print.climb).saturating_sub(1));
    print.lines == 0
        || row().is_some_and(|row| hash(&first_lines(row, Some(node), print.lines.into()).join("\n")) == print.record)
}

/// Only a control whose name is its state.
fn is_renamable(control: &Control, print: Fingerprint) -> bool {
    let states = ["aria-pressed", "aria-expanded", "aria-haspopup", "aria-checked"];
    hash(&control.node.frame().url) == print.page
        && (control.role == Role::Combobox || states.iter().any(|state| control.node.attribute(state).is_some()))
        && (print.lines > 0 || !super::roles::is_within(control.node, &["item", "row"]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Page;

    /// The row of the control that the second Delete of `before` is taken for in `after`.
    fn recalled(before: &[&str], lead: &str, after: &[&str]) -> Option<String> {
        let page = |lead: &str, names: &[&str]| {
            let rows: String =
                names.iter().map(|name| format!("<div><p>{name}</p><button>Delete</button></div>")).collect();
            Page::from_html(&format!("{lead}{rows}"))
        };
        let (before, after) = (page("", before), page(lead, after));
        let scene = Scene::new(&before);
        let control = Scene::new(&after).recall(scene.target(&scene.controls[1]))?;
        Some(control.node.parent()?.text())
    }

    #[test]
    fn a_ref_follows_its_row_through_a_redraw() {
        assert_eq!(recalled(&["Ada", "Bo", "Cy"], "<hr>", &["Cy", "Ada", "Bo"]).as_deref(), Some("Bo Delete"));
        assert_eq!(recalled(&["Ada", "Bo", "Cy"], "", &["Bo", "Cy"]).as_deref(), Some("Bo Delete"));
    }

    #[test]
    fn a_ref_never_lands_on_another_row() {
        assert_eq!(recalled(&["Ada", "Bo", "Cy"], "", &["Ada", "Cy"]), None);
        assert_eq!(recalled(&["Ada", "Bo"], "", &["Ada"]), None);
        assert_eq!(recalled(&["Bo", "Bo"], "<hr>", &["Bo"]), None);
    }
}
