//! A sample of the same sites, served on loopback and read by the real companion.

use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::markup::SCRIPT;
use super::plan::{Mishap, Pager, Plan, Transport};
use super::site::{Response, Site};
use super::trial::{Finding, Server};

async fn answer(mut stream: TcpStream, site: Arc<Mutex<Site>>) -> Option<()> {
    let mut lines = BufReader::new(&mut stream).lines();
    let request = lines.next_line().await.ok()??;
    while !lines.next_line().await.ok()??.is_empty() {}
    let Response { status, body, is_dropped } = match request.split(' ').nth(1)? {
        SCRIPT => Response { status: 200, body: include_str!("client.js").into(), is_dropped: false },
        target => site.lock().unwrap().get(target),
    };
    let kind = match () {
        () if request.contains(SCRIPT) => "text/javascript",
        () if body.starts_with('{') => "application/json",
        () => "text/html",
    };
    let length = body.len() + usize::from(is_dropped);
    let head = format!("content-type: {kind}; charset=utf-8\r\ncontent-length: {length}\r\nconnection: close");
    stream.write_all(format!("HTTP/1.1 {status} \r\n{head}\r\n\r\n{body}").as_bytes()).await.ok()
}

/// The first site of each kind, or those that `SIMULATE_IN_CHROMIUM` names.
fn sample() -> Vec<Plan> {
    if let Ok(seeds) = std::env::var("SIMULATE_IN_CHROMIUM") {
        return seeds.split(',').map(|seed| Plan::of(seed.parse().unwrap())).collect();
    }
    let kinds = [
        (Pager::Next, Transport::Links, Mishap::None),
        (Pager::Blocks, Transport::Html, Mishap::None),
        (Pager::Icons, Transport::Json, Mishap::None),
        (Pager::Feed, Transport::Html, Mishap::None),
        (Pager::Letters, Transport::Links, Mishap::None),
        (Pager::Cursor, Transport::Links, Mishap::Cut),
        (Pager::Numbers, Transport::Links, Mishap::Insertion(2)),
        (Pager::Next, Transport::Html, Mishap::EmptyPage),
        (Pager::More, Transport::Html, Mishap::SignedOut),
        (Pager::Feed, Transport::Json, Mishap::FailedReply),
    ];
    let first = |kind| (0..).map(Plan::of).find(|plan| (plan.pager, plan.transport, plan.mishap) == kind).unwrap();
    kinds.map(first).into()
}

#[tokio::test]
async fn a_sample_of_sites_comes_out_right() {
    let (server, mut failures) = (Server::start(), Vec::new());
    for plan in sample() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let site = Arc::new(Mutex::new(Site::new(plan)));
        let url = format!("http://{}{}", listener.local_addr().unwrap(), site.lock().unwrap().start());
        let served = site.clone();
        let serving = tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(answer(stream, served.clone()));
            }
        });
        let outcome = server.read(&plan, &url, "companion", || site.lock().unwrap().is_mended = true).await;
        serving.abort();
        let site = site.lock().unwrap();
        println!("{}", outcome.describe(&site));
        if outcome.finding(&site) >= Finding::FalseAlarm {
            failures.push(plan.seed);
        }
    }
    server.app.shut_down().await;
    assert!(failures.is_empty(), "seeds {failures:?}");
}
