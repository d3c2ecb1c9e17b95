//! Hunts silent losses: seeded sites whose true rows are known, read by the real run logic and the real study.
//! `docs/contributing.md` tells how to run it.

mod browser;
mod in_chromium;
mod jobs;
mod markup;
mod plan;
mod site;
mod studying;
mod tab;
mod trial;
mod virtual_lists;
mod words;

use std::cell::Cell;
use std::collections::BTreeMap;

use self::browser::Model;
use self::plan::{Mishap, Plan};
use self::site::Site;
use self::trial::{Finding, Server};
use super::verdict::{End, Evidence, Witnesses};
use crate::browsers::BrowserKind;

const SITES: u64 = 300;
/// Later seeds that each showed a kind of loss.
const ONCE_FAILED: [u64; 31] = [
    317, 486, 817, 1233, 1577, 1829, 1843, 1891, 2054, 2118, 2206, 2298, 2542, 3153, 3273, 3534, 3575, 3867, 4838,
    4899, 6015, 7071, 8347, 8647, 9535, 10107, 10238, 10645, 11539, 12891, 13281,
];

thread_local! {
    /// A test's runs are all on its own thread.
    static TAMPERING: Cell<fn(&mut Evidence)> = const { Cell::new(|_| {}) };
}

/// The evidence as the verdict gets it, which a test may falsify.
pub(super) fn tampered(mut evidence: Evidence) -> Evidence {
    TAMPERING.get()(&mut evidence);
    evidence
}

struct Simulator {
    server: Server,
    model: Model,
}

impl Simulator {
    fn start() -> Self {
        let (server, model) = (Server::start(), Model::new(Site::new(Plan::of(0))));
        server.app.browsers.join(BrowserKind::User, "simulated".into(), model.link());
        Self { server, model }
    }

    /// Also gives the site and its result in words.
    async fn read(&self, plan: Plan) -> (Finding, String) {
        let site = Site::new(plan);
        let url = format!("{}{}", tab::ORIGIN, site.start());
        self.model.web(|web| (web.site, web.documents, web.log) = (site, 0, Vec::new()));
        let outcome = self.server.read(&plan, &url, "user", || self.model.web(|web| web.site.is_mended = true)).await;
        self.model.web(|web| {
            let mut report = outcome.describe(&web.site);
            if std::env::var_os("SIMULATE_TRACE").is_some() {
                web.log.dedup();
                report += &format!("\n{}\n{}", web.log.join("\n"), outcome.table());
            }
            (outcome.finding(&web.site), report)
        })
    }
}

/// `SIMULATE` names seeds and ranges of them, as in `7,100..200`.
fn seeds() -> Vec<u64> {
    let Ok(named) = std::env::var("SIMULATE") else { return (0..SITES).chain(ONCE_FAILED).collect() };
    let number = |text: &str| text.parse::<u64>().expect("SIMULATE is like 7,100..200");
    let range = |part: &str| match part.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(part)..number(part) + 1,
    };
    named.split(',').flat_map(range).collect()
}

#[tokio::test(start_paused = true)]
async fn complete_means_the_true_rows_and_a_faultless_site_is_complete() {
    let (simulator, mut tally, mut faultless) = (Simulator::start(), BTreeMap::<Finding, usize>::new(), 0);
    for plan in seeds().into_iter().map(Plan::of) {
        let (finding, report) = simulator.read(plan).await;
        *tally.entry(finding).or_default() += 1;
        faultless += usize::from(plan.mishap == Mishap::None);
        if finding >= Finding::FalseAlarm || std::env::var_os("SIMULATE_TRACE").is_some() {
            println!("{report}");
        }
    }
    println!("{tally:?}, and {faultless} sites had no mishap");
    assert!(!tally.contains_key(&Finding::SilentLoss), "a result was called complete and was not");
    let false_alarms = tally.get(&Finding::FalseAlarm).copied().unwrap_or(0);
    assert!(100 * false_alarms <= faultless, "over 1% of the faultless sites were called incomplete");
}

#[tokio::test(start_paused = true)]
async fn a_broken_verdict_is_caught() {
    type Breakage = (&'static str, Mishap, fn(&mut Evidence));
    let breakages: [Breakage; 3] = [
        ("any stop is an end", Mishap::ErrorPage, |evidence| evidence.end = Ok(End::LastPage)),
        ("doubts are forgotten", Mishap::Stale, |evidence| evidence.doubts.clear()),
        ("witnesses go unheard", Mishap::Cap, |evidence| evidence.witnesses = Witnesses::default()),
    ];
    let simulator = Simulator::start();
    'breakages: for (name, mishap, tamper) in breakages {
        for plan in (0..).map(Plan::of).filter(|plan| plan.mishap == mishap).take(30) {
            TAMPERING.set(tamper);
            if simulator.read(plan).await.0 == Finding::SilentLoss {
                TAMPERING.set(|_| {});
                let (finding, report) = simulator.read(plan).await;
                assert_ne!(finding, Finding::SilentLoss, "{report}");
                println!("{name}: caught at seed {}", plan.seed);
                continue 'breakages;
            }
        }
        panic!("no silent loss was found though {name}");
    }
}
