//! Short names for elements. A ref is never given twice, so an old one cannot come to mean something new.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use listwright_protocol::look::{Passage, TARGET_SIGN, Target, Wanted};
use listwright_protocol::{Code, Fault, Handle};

/// Past this many, the oldest refs go stale.
const MOST_REFS: usize = 10_000;

#[derive(Default)]
pub struct Refs(Mutex<Tables>);

/// A tab, an element, and the parts of its fingerprint that say what it stands for.
type Key = (i64, Handle, u32, u32);

#[derive(Default)]
struct Tables {
    last: u64,
    numbers: HashMap<Key, u64>,
    targets: BTreeMap<u64, (i64, Target)>,
    /// Those of each tab's latest marked screenshot.
    marks: HashMap<i64, Vec<Target>>,
}

fn key(tab: i64, target: &Target) -> Key {
    (tab, target.handle, target.print.own, target.print.record)
}

impl Refs {
    /// The passage with a ref in the place of each target.
    pub fn write(&self, tab: i64, passage: &Passage) -> String {
        let mut tables = self.0.lock().unwrap();
        let mut pieces = passage.text.split(TARGET_SIGN);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (index, rest) = piece.split_once(' ').unwrap_or((piece, ""));
            if let Some(target) = index.parse().ok().and_then(|index: usize| passage.targets.get(index)) {
                text += &format!("e{} ", tables.number(tab, *target));
            }
            text += rest;
        }
        text
    }

    pub fn set_marks(&self, tab: i64, marks: Vec<Target>) {
        self.0.lock().unwrap().marks.insert(tab, marks);
    }

    /// Once the agent has seen a newer document, a bare number is a label again.
    pub fn note_document(&self, tab: i64, document: i32) {
        let is_older = |mark: &Target| mark.handle.frame == 0 && mark.handle.document != document;
        self.0.lock().unwrap().marks.retain(|marked, marks| *marked != tab || !marks.iter().any(is_older));
    }

    /// What a step's `target` asks for.
    pub fn wanted(&self, tab: i64, target: &str) -> Result<Wanted, Fault> {
        let (target, tables) = (target.trim(), self.0.lock().unwrap());
        if let Some(selector) = target.strip_prefix("css=") {
            return Ok(Wanted::Css(selector.to_owned()));
        }
        if let Some(label) = target.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            return Ok(Wanted::Label(label.to_owned()));
        }
        let bare = target.strip_prefix('[').map_or(target, |inner| inner.split([' ', ']']).next().unwrap_or(inner));
        if let Some(number) = bare.trim_start_matches("ref=").strip_prefix('e').and_then(|digits| digits.parse().ok()) {
            return match tables.targets.get(&number) {
                Some((owner, known)) if *owner == tab => Ok(Wanted::Known(*known)),
                Some((owner, _)) => {
                    Err(Code::StaleRef.because(format!("e{number} is in tab {owner}. Give that tabId.")))
                }
                None => {
                    Err(Code::StaleRef.because(format!("There is no ref e{number}. Call page_look for fresh refs.")))
                }
            };
        }
        let mark = target.parse::<usize>().ok().and_then(|number| tables.marks.get(&tab)?.get(number.checked_sub(1)?));
        Ok(mark.map_or_else(|| Wanted::Label(target.to_owned()), |mark| Wanted::Known(*mark)))
    }
}

impl Tables {
    fn number(&mut self, tab: i64, target: Target) -> u64 {
        let number = *self.numbers.entry(key(tab, &target)).or_insert_with(|| {
            self.last += 1;
            self.last
        });
        self.targets.insert(number, (tab, target));
        if self.targets.len() > MOST_REFS
            && let Some((_, (tab, oldest))) = self.targets.pop_first()
        {
            self.numbers.remove(&key(tab, &oldest));
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use listwright_protocol::look::Fingerprint;

    use super::*;

    fn target(id: i32) -> Target {
        let print = Fingerprint { own: 1, page: 1, record: 0, lines: 0, climb: 0, unique: true };
        Target { handle: Handle { frame: 0, document: 1, id }, print }
    }

    #[test]
    fn a_ref_names_one_element_of_one_tab() {
        let refs = Refs::default();
        let write =
            |tab, id| refs.write(tab, &Passage { text: format!("[{TARGET_SIGN}0 link]"), targets: vec![target(id)] });
        assert_eq!(
            [write(1, 5), write(1, 6), write(1, 5), write(2, 5)],
            ["[e1 link]", "[e2 link]", "[e1 link]", "[e3 link]"]
        );
        assert_eq!(refs.wanted(1, "[e2 link]"), Ok(Wanted::Known(target(6))));
        assert_eq!(refs.wanted(1, "e3").unwrap_err().code, Code::StaleRef);
        assert_eq!(refs.wanted(1, "e9").unwrap_err().code, Code::StaleRef);
    }

    #[test]
    fn a_number_is_a_mark_only_while_there_are_marks() {
        let refs = Refs::default();
        refs.set_marks(1, vec![target(5)]);
        assert_eq!(refs.wanted(1, "1"), Ok(Wanted::Known(target(5))));
        assert_eq!(refs.wanted(1, "\"1\""), Ok(Wanted::Label("1".into())));
        refs.note_document(1, 2);
        assert_eq!(refs.wanted(1, "1"), Ok(Wanted::Label("1".into())));
    }
}
