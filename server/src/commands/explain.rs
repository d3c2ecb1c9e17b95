//! `explain`: the lists that a page might be about, what each scored, and why.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use listwright_protocol::lists::{Control, SavePage, Snapshot};
use listwright_protocol::tabs::CloseTab;
use listwright_protocol::{Code, Fault};
use listwright_study::model::{Features, Model};
use listwright_study::page::shorten;
use listwright_study::{Page, lists, mask};

use crate::browsers::{BrowserKind, Claim};
use crate::config::Config;
use crate::{App, private_files, urls};

const LISTS_SHOWN: usize = 5;
const PAGERS_SHOWN: usize = 3;
const FEATURES_SHOWN: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// An address, a tab's id, or a file that --save wrote
    #[arg(value_name = "URL|TAB|FILE")]
    page: String,
    /// Keep the masked snapshot, which replays with no browser
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show every candidate and every feature
    #[arg(long)]
    all: bool,
    /// The browser that opens the URL
    #[arg(long = "in", id = "in", value_name = "BROWSER", value_parser = ["user", "companion"])]
    browser: Option<String>,
}

pub async fn run(args: Args, config: Config) -> Result<(), Fault> {
    let path = Path::new(&args.page);
    let is_file = path.is_file() || (args.page.ends_with(".snap") && !args.page.contains("://"));
    // A live page is explained from its saved form too, so that the file replays to the same answer.
    let snapshot = if is_file { read(path)? } else { take(&args, config).await? };
    let page = Page::restore(&snapshot).map_err(|cause| not_a_snapshot(path, cause))?;
    // A closed pipe, as after `| head`, is no error.
    std::io::stdout().write_all(report(&page, args.all).as_bytes()).ok();
    args.save.map_or(Ok(()), |file| save(&snapshot, &file))
}

fn not_a_snapshot(path: &Path, cause: impl std::fmt::Display) -> Fault {
    let fix = "Give a file that `listwright explain URL --save FILE` wrote.";
    Code::BadArgument.because(format!("Cannot read {} as a snapshot: {cause}. {fix}", path.display()))
}

fn read(path: &Path) -> Result<Snapshot, Fault> {
    let bytes = std::fs::read(path).map_err(|cause| not_a_snapshot(path, cause))?;
    let mut page = Page::load(&bytes).map_err(|cause| not_a_snapshot(path, cause))?;
    mask::page(&mut page);
    Ok(listwright_study::snapshot::save(&page))
}

async fn take(args: &Args, config: Config) -> Result<Snapshot, Fault> {
    let app = App::start(config);
    app.browsers.introduce("listwright explain");
    let snapshot = async {
        if let Ok(id) = args.page.parse() {
            let tab = app.browsers.tab(Some(id)).await?;
            return tab.browser.ask(SavePage { tab_id: tab.id }).await;
        }
        let address = urls::address(&args.page)?;
        let kind =
            args.browser.as_ref().map(|name| if name == "user" { BrowserKind::User } else { BrowserKind::Companion });
        let (claim, _) = Claim::open(&app.browsers.choose(kind).await?, address, None).await?;
        claim.paint().await?;
        let snapshot = claim.tab.browser.ask(SavePage { tab_id: claim.tab.id }).await;
        claim.tab.browser.ask(CloseTab { tab_id: claim.tab.id }).await.ok();
        snapshot
    };
    let snapshot = snapshot.await;
    app.shut_down().await;
    snapshot
}

/// A node to a line, so that a person can read and edit it before sharing it.
fn save(snapshot: &Snapshot, file: &Path) -> Result<(), Fault> {
    let json = serde_json::to_string(snapshot).expect("a snapshot serialises").replace("{\"depth\"", "\n{\"depth\"");
    std::fs::write(file, json + "\n").map_err(|cause| private_files::cannot_write(file, cause))?;
    eprintln!(
        "Saved {}. Secrets are masked, but it holds the page's text: read it before you share it.",
        file.display()
    );
    Ok(())
}

/// Page text must not steer the terminal.
fn printable(text: &str, most: usize) -> String {
    shorten(&mask::text(text).replace(char::is_control, " "), most)
}

fn entry(title: &str, details: &[String], model: &Model, features: &Features, all: bool) -> String {
    let mut text = format!("\n{:7.1}  {title}\n", model.score(features));
    details.iter().for_each(|line| text += &format!("         {line}\n"));
    let parts = model.contributions(features);
    let (shown, rest) = parts.split_at(if all { parts.len() } else { parts.len().min(FEATURES_SHOWN) });
    for (feature, points) in shown {
        writeln!(text, "         {points:+5.1} {}", feature.name).ok();
    }
    if !rest.is_empty() {
        let sum: f32 = rest.iter().map(|(_, points)| points).sum();
        writeln!(text, "         {sum:+5.1} from {} more", rest.len()).ok();
    }
    text
}

fn report(page: &Page, all: bool) -> String {
    let lists::Explanation { model, lists, no_list, pager } = lists::explain(page);
    let passing = lists.iter().take_while(|list| model.score(&list.features) > model.score(&no_list)).count();
    let verdict = match lists.first().filter(|_| passing > 0) {
        Some(best) => format!("The list is {}, with {}.", best.selector(), rows(best)),
        None => "The page has no list.".to_owned(),
    };
    let most = if all { lists.len() } else { LISTS_SHOWN };
    let describe = |list: &lists::Listed| {
        let title = format!("{} in {}", rows(list), list.selector());
        entry(&title, &[format!("\"{}\"", printable(&list.first_row, 68))], model, &list.features, all)
    };
    let mut entries: Vec<_> = lists.iter().take(most).map(describe).collect();
    entries.insert(passing.min(most), entry("no list", &[], model, &no_list, all));
    if lists.len() > most {
        entries.push(format!("\n--all shows {} more.\n", lists.len() - most));
    }
    entries.push(pagers(page, &pager, all));
    format!("{}\n{verdict} The highest score wins.\n{}", printable(&page.top_frame().url, 200), entries.concat())
}

fn pagers(page: &Page, weighed: &lists::WeighedPager, all: bool) -> String {
    let model = weighed.model;
    let caption = |control: &Control| {
        let text = page.find(control.handle).map(|node| printable(&node.text(), 40)).unwrap_or_default();
        let address = control.address.as_ref().map(|address| format!(" to {}", printable(address.expose(), 200)));
        format!("\"{text}\"{}", address.unwrap_or_default())
    };
    let verdict = match &weighed.pager.next {
        Some(next) => format!("The next page is reached by {}.", caption(next)),
        None => "No control leads to a next page.".to_owned(),
    };
    let mut ranked: Vec<_> = weighed.candidates.iter().enumerate().filter(|_| weighed.candidates.len() > 1).collect();
    ranked.sort_by(|one, other| model.score(&other.1.features).total_cmp(&model.score(&one.1.features)));
    let entries = ranked.into_iter().take(if all { usize::MAX } else { PAGERS_SHOWN }).map(|(at, candidate)| {
        let spent = if at == 0 { "no pager" } else { "a pager with no next page" };
        entry(&candidate.next.as_ref().map_or(spent.to_owned(), caption), &[], model, &candidate.features, all)
    });
    format!("\n{verdict}\n{}", entries.collect::<String>())
}

fn rows(list: &lists::Listed) -> String {
    format!("{} row{}", list.heads.len(), if list.heads.len() == 1 { "" } else { "s" })
}
