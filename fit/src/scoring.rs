//! How often the study is right, and what has changed.

use std::collections::BTreeMap;
use std::fs;

use crate::Judgment;
use crate::corpus::{Labelled, in_project};

/// Right answers and all answers, by folder and measure.
#[derive(Default)]
pub struct Tally(BTreeMap<(String, &'static str), (usize, usize)>);

impl Tally {
    pub fn count(&mut self, page: &Labelled, measure: &'static str, is_right: bool) {
        let (right, all) = self.0.entry((page.folder.clone(), measure)).or_default();
        *right += usize::from(is_right);
        *all += 1;
    }

    pub fn print(&self) {
        for ((folder, measure), &(right, all)) in &self.0 {
            println!("  {folder:<10} {measure:<12} {right:>5}/{all:<5} {:5.1}%", 100.0 * right as f32 / all as f32);
        }
    }
}

pub fn run(judgment: &Judgment, pages: &[Labelled], shows_all: bool) -> Result<(), String> {
    let path = in_project(&format!("target/scores/{}.json", judgment.name));
    let mut last: BTreeMap<String, Vec<String>> =
        fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
    let mut tally = Tally::default();
    for page in pages {
        let marks = (judgment.marks)(page);
        marks.iter().for_each(|mark| tally.count(page, mark.measure, mark.is_right));
        let wrong = marks.iter().filter(|mark| !mark.is_right);
        let wrong: Vec<_> = wrong.map(|mark| format!("{}: {}", mark.measure, mark.note)).collect();
        let name = format!("{}/{}", page.folder, page.id);
        match (last.insert(name.clone(), wrong.clone()), &wrong[..]) {
            (Some(before), []) if !before.is_empty() => println!("fixed   {name}  was {}", before.join("; ")),
            (_, []) => {}
            (Some(before), _) if before.is_empty() => println!("BROKEN  {name}  {}", wrong.join("; ")),
            (Some(before), _) if before == wrong && !shows_all => {}
            _ => println!("wrong   {name}  {}", wrong.join("; ")),
        }
    }
    println!("{}:", judgment.name);
    tally.print();
    fs::create_dir_all(in_project("target/scores"))
        .and_then(|()| fs::write(&path, serde_json::to_vec(&last)?))
        .map_err(|error| format!("Cannot keep the scores in {}: {error}", path.display()))
}
