//! Kills the server of a job again and again, each time at a later moment, and resumes the job in a new one.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::browser::Model;
use super::plan::{Mishap, Pager, Plan, Transport};
use super::site::Site;
use super::tab::ORIGIN;
use super::trial::{Finding, Outcome, Server};
use crate::browsers::BrowserKind;

/// Gives the reply that ended the job, its rows, and how many kills it met.
fn outlast_kills(model: &Model, arguments: &Value, first_life: Duration) -> (Outcome, u32) {
    let (home, mut rows) = (Arc::new(tempfile::tempdir().unwrap()), Vec::new());
    for kills in 0..200 {
        // Ending a runtime drops its tasks wherever they are, and lets none of them tidy up.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().start_paused(true).build().unwrap();
        let reply = runtime.block_on(async {
            let server = Server::start_in(home.clone());
            let runs = &server.app.runs;
            server.app.browsers.join(BrowserKind::User, "simulated".into(), model.link());
            runs.store().unwrap().with(|store| store.execute("UPDATE results SET beat_at = 0", [])).unwrap();
            let call = match kills {
                0 => server.call("list_extract", arguments.clone()),
                _ => server.call("results", json!({ "action": "resume", "resultId": "r1" })),
            };
            let reply = tokio::time::timeout(first_life + Duration::from_millis(173) * kills, call).await.ok();
            let stored = std::mem::take(&mut rows).len();
            let keep = |row: crate::runs::NewRow| {
                rows.push(row.cells);
                Ok(true)
            };
            runs.view("r1").unwrap().each(0, keep).unwrap();
            assert!(rows.len() >= stored, "a kill lost stored rows");
            reply
        });
        if let Some(reply) = reply {
            return (Outcome { reply, rows }, kills);
        }
    }
    panic!("the job does not end");
}

#[test]
fn a_killed_job_loses_and_doubles_nothing() {
    let plans = || (0..).step_by(4).map(Plan::of).filter(|plan| plan.mishap == Mishap::None && plan.opens_at == 0);
    let paged = plans().filter(|plan| plan.pager != Pager::OnePage && plan.transport == Transport::Links).take(4);
    let in_place = plans().filter(|plan| plan.transport != Transport::Links).take(3);
    // So many inputs that the later ones are fetched.
    let single = plans().filter(|plan| plan.pager == Pager::OnePage).take(2).map(|plan| (plan, 12));
    for (plan, inputs) in paged.chain(in_place).map(|plan| (plan, 2)).chain(single) {
        let plan = Plan { has_fields: false, ..plan };
        let model = Model::new(Site::new(plan));
        let start = model.web(|web| web.site.start());
        let arguments =
            json!({ "url": format!("{{}}{start}"), "each": vec![ORIGIN; inputs], "browser": "user", "pace": 0 });
        let (Outcome { reply, rows }, kills) =
            outlast_kills(&model, &arguments, Duration::from_millis(60 + plan.seed % 97));
        assert!(kills > 0 && reply["complete"] == true, "{kills} kills, {reply}, {plan:?}");
        assert_eq!(rows.len(), inputs * plan.rows, "{plan:?}");
        for rows in rows.chunks(plan.rows) {
            let list = Outcome { reply: reply.clone(), rows: rows.to_vec() };
            model.web(|web| assert_eq!(list.finding(&web.site), Finding::Whole, "{}", list.describe(&web.site)));
        }
    }
}
