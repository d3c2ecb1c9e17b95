//! The server words its messages for an agent. In a terminal, its tools are commands and its arguments are flags.

use clap::Args;

use crate::args::HarvestArgs;
use crate::direct::Extract;

/// Longer phrases come before the shorter ones that they contain.
const PHRASES: [(&str, &str); 14] = [
    ("results get has the rest", "an export has them all"),
    ("`listwright jobs`, or results with action jobs,", "`listwright jobs`"),
    ("results get with failed: true lists them", "`listwright results failed ID` lists them"),
    ("Call results with action status", "Run `listwright results show ID`"),
    ("Call list_extract", "Run `listwright extract`"),
    ("call list_extract", "run `listwright extract`"),
    ("Call tabs_list", "Run `listwright try tabs`"),
    ("list_extract", "`listwright extract`"),
    ("page_harvest", "`listwright harvest`"),
    ("page_study", "`listwright try study`"),
    ("browser: \"companion\"", "--in companion"),
    ("details: true", "--details"),
    ("give its selector", "pass its --selector"),
    ("The user's Chrome", "Your Chrome"),
];

/// `result_id` is the result that the message is about.
pub fn for_terminal(message: &str, result_id: Option<&str>) -> String {
    let id = result_id.unwrap_or("ID");
    let mut message = with_flags(message);
    for (phrase, command) in PHRASES {
        message = message.replace(phrase, &command.replace(" ID`", &format!(" {id}`")));
    }
    for action in ["resume", "rerun", "export", "list"] {
        let command =
            format!("`listwright results {action}{}`", if action == "list" { String::new() } else { format!(" {id}") });
        for (verb, own) in [("Call results ", "Run "), ("call results ", "run "), ("", "")] {
            message = message.replace(&format!("{verb}with action {action}"), &format!("{own}{command}"));
        }
    }
    message
}

/// An argument's name stands in backticks.
fn with_flags(message: &str) -> String {
    let commands = [Extract::augment_args, HarvestArgs::augment_args].map(|add| add(clap::Command::new("")));
    let flags = commands.iter().flat_map(|command| command.get_arguments()).filter_map(|flag| flag.get_long());
    flags.fold(message.to_owned(), |message, flag| {
        let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
        let mut words = flag.split('-');
        let name = words.next().unwrap_or_default().to_owned() + &words.map(capital).collect::<String>();
        message.replace(&format!("`{name}`"), &format!("--{flag}"))
    })
}

#[test]
fn tools_become_commands_and_arguments_become_flags() {
    for (message, wanted) in [
        ("Resume for more, or raise `maxRows`.", "Resume for more, or raise --max-rows."),
        ("Raise `limit`, not `colour`.", "Raise --limit, not `colour`."),
        ("Call results with action resume to continue.", "Run `listwright results resume r7` to continue."),
        ("Call results with action list to see them.", "Run `listwright results list` to see them."),
        ("For one thing, use page_harvest.", "For one thing, use `listwright harvest`."),
    ] {
        assert_eq!(for_terminal(message, Some("r7")), wanted);
    }
}
