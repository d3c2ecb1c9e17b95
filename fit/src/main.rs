//! Scores the study on folders of labelled snapshots, and fits its weights. See `docs/finding-lists.md`.

mod columns;
mod corpus;
mod fitting;
mod list;
mod pager;
mod scoring;
mod solver;

use std::process::ExitCode;

use listwright_study::model::Features;

use crate::corpus::Labelled;

const JUDGMENTS: &[Judgment] = &[list::JUDGMENT, pager::JUDGMENT, columns::JUDGMENT];

const USAGE: &str = "\
cargo fit score [JUDGMENT] FOLDER...   how often the study is right, and which pages changed since the last score
cargo fit fit JUDGMENT FOLDER...       validate on sites left out, then write the weights

A FOLDER holds ID.snap and ID.json for each page. --all also prints the wrong pages that did not change.";

/// One thing that the study decides with a model.
pub struct Judgment {
    pub name: &'static str,
    /// From the project's root.
    pub weights: &'static str,
    /// How strongly weights are held to what is presumed, against one page's worth of evidence.
    pub restraint: f32,
    /// The size of the weight that a feature `For` or `Against` has until the corpus says otherwise.
    pub presumption: f32,
    /// What the study, with the weights that it was built with, gets right and wrong on a page.
    pub marks: fn(&Labelled) -> Vec<Mark>,
    /// The choices that a page teaches.
    pub choices: fn(&Labelled) -> Vec<Choice>,
}

pub struct Mark {
    /// The figure that it counts towards.
    pub measure: &'static str,
    pub is_right: bool,
    /// What was found.
    pub note: String,
}

pub struct Choice {
    pub measure: &'static str,
    /// How much a mistake in it costs; usually 1.
    pub weight: f32,
    /// Any number of them may be right. With none, the choice counts as wrong and teaches nothing.
    pub candidates: Vec<Candidate>,
}

pub struct Candidate {
    pub features: Features,
    pub is_right: bool,
    pub note: String,
}

fn run() -> Result<(), String> {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let shows_all = arguments.extract_if(.., |argument| argument == "--all").count() > 0;
    let names = || JUDGMENTS.iter().map(|judgment| judgment.name).collect::<Vec<_>>().join(", ");
    let usage = || format!("{USAGE}\nThe judgments are: {}.", names());
    let (command, rest) = arguments.split_first().ok_or_else(usage)?;
    let named = JUDGMENTS.iter().find(|judgment| rest.first().is_some_and(|name| name == judgment.name));
    let folders = &rest[usize::from(named.is_some())..];
    match (command.as_str(), named) {
        _ if folders.is_empty() => Err(usage()),
        ("score", _) => {
            let pages = corpus::load(folders)?;
            named
                .map_or(JUDGMENTS, std::slice::from_ref)
                .iter()
                .try_for_each(|one| scoring::run(one, &pages, shows_all))
        }
        ("fit", Some(judgment)) => fitting::run(judgment, &corpus::load(folders)?),
        _ => Err(usage()),
    }
}

fn main() -> ExitCode {
    let Err(message) = run() else { return ExitCode::SUCCESS };
    eprintln!("{message}");
    ExitCode::FAILURE
}
