//! Writes controls as `[e12 button Save]`, and text that mentions them.

use listwright_protocol::look::{Passage, TARGET_SIGN};

use super::roles::{Role, is_true};
use super::scene::{Control, Scene};
use super::wording::{clean, clip};

/// Collects the controls that a text mentions. Only those left in the final text are fingerprinted.
pub struct Writer<'s, 'p> {
    pub scene: &'s Scene<'p>,
    mentioned: Vec<Control<'p>>,
}

impl<'s, 'p> Writer<'s, 'p> {
    pub fn new(scene: &'s Scene<'p>) -> Self {
        Self { scene, mentioned: Vec::new() }
    }

    pub fn control(&mut self, control: &Control<'p>) -> String {
        self.mention(control, &self.scene.summary(control))
    }

    pub fn mention(&mut self, control: &Control<'p>, words: &str) -> String {
        self.mentioned.push(control.clone());
        format!("[{TARGET_SIGN}{} {words}]", self.mentioned.len() - 1)
    }

    /// With the row or section that tells it from its namesakes.
    pub fn placed(&mut self, control: &Control<'p>) -> String {
        let place = self
            .scene
            .record(control)
            .map(|(_, lines)| format!(" in '{}'", clip(&lines[..lines.len().min(2)].join(" "), 40)));
        self.control(control) + &place.unwrap_or_default()
    }

    pub fn list<'c>(&mut self, controls: impl IntoIterator<Item = &'c Control<'p>>) -> String
    where
        'p: 'c,
    {
        controls.into_iter().map(|control| self.placed(control)).collect::<Vec<_>>().join(", ")
    }

    pub fn finish(self, text: &str) -> Passage {
        let mut pieces = text.split(TARGET_SIGN);
        let mut passage = Passage::plain(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (index, rest) = piece.split_once(' ').unwrap_or_default();
            let Some(control) = index.parse().ok().and_then(|index: usize| self.mentioned.get(index)) else { continue };
            passage.text += &format!("{TARGET_SIGN}{} {rest}", passage.targets.len());
            passage.targets.push(self.scene.target(control));
        }
        passage
    }
}

impl Control<'_> {
    /// Its role and name. A link that has no name goes by the end of its address.
    pub fn called(&self) -> String {
        let mut name = self.name();
        if name.is_empty() {
            let address =
                self.node.attribute("href").map(|href| href.split('?').next().unwrap_or(href).trim_end_matches('/'));
            name = clean(
                address
                    .and_then(|address| address.rsplit('/').next())
                    .or(self.node.attribute("id"))
                    .unwrap_or_default(),
            );
        }
        format!("{} {}", self.role.word(), clip(name.trim_end_matches([':', '*', ' ']), 60)).trim_end().to_owned()
    }
}

impl<'p> Scene<'p> {
    /// Its role, name, value and state.
    pub fn summary(&self, control: &Control<'p>) -> String {
        let mut summary = control.called();
        if control.role.is_field() && !control.role.is_toggle() {
            let value = self.value(control);
            if !value.is_empty() {
                summary += &format!(" = {}", clip(&value, 60));
            }
        }
        let node = control.node;
        let states = [
            (if control.role.is_toggle() { "checked" } else { "selected" }, control.is_checked()),
            ("current", node.attribute("aria-current").is_some_and(|current| current != "false")),
            (
                "open",
                is_true(node, "aria-expanded")
                    || (node.tag() == "summary"
                        && node.parent().is_some_and(|details| details.attribute("open").is_some())),
            ),
            ("closed", control.role != Role::Combobox && node.attribute("aria-expanded") == Some("false")),
            ("invalid", is_true(node, "aria-invalid")),
            ("disabled", control.is_disabled()),
            ("read-only", control.is_read_only()),
        ];
        states.iter().filter(|(_, holds)| *holds).fold(summary, |summary, (state, _)| format!("{summary} ({state})"))
    }
}

/// The `page`-th part of a long text, from 1, and how many there are. Parts end where lines do.
pub fn part(text: &str, page: u32) -> (String, u32) {
    /// As JSON, so that a reply stays under 10 KB.
    const PART_BYTES: usize = 8000;
    let (mut wanted, mut pages, mut size) = (String::new(), 1, 0);
    let short_lines = text.split_inclusive('\n').flat_map(|line| {
        let mut rest = line;
        std::iter::from_fn(move || {
            let end = rest.floor_char_boundary(PART_BYTES / 4);
            let end = if end < rest.len() {
                rest[..end].rfind(". ").or(rest[..end].rfind(' ')).map_or(end, |gap| gap + 1)
            } else {
                end
            };
            let (piece, after) = rest.split_at(end);
            rest = after;
            (!piece.is_empty()).then_some(piece)
        })
    });
    for line in short_lines {
        let cost = line.len() + line.matches(['"', '\\', '\n', '\t']).count();
        if size + cost > PART_BYTES {
            (pages, size) = (pages + 1, 0);
        }
        size += cost;
        if pages == page {
            wanted += line;
        }
    }
    (wanted.trim_end().to_owned(), pages)
}
