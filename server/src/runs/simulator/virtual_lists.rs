//! Virtual lists that answer a tall pane in each way that could lose rows or cells.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use listwright_protocol::Handle;
use listwright_protocol::lists::{
    Column, Kind, List, ListData, Motion, Pane, ReadList, Reading, Recipe, Row, Span, View,
};
use listwright_protocol::tabs::Activity;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::plan::Plan;
use super::tab::{ORIGIN, arrival};
use super::trial::Server;
use crate::bridge::Link;
use crate::browsers::BrowserKind;

const ROWS: i32 = 2000;
const ROW_HEIGHT: i32 = 20;
const PANE_HEIGHT: i32 = 800;
const BLOCK: i32 = 100;
/// A row past the first tall window, so that a quirk which begins there is missed by the proof.
const LATE: i32 = 1000;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Quirk {
    None,
    /// It never draws more rows than this.
    DrawsAtMost(i32),
    /// From this row on, a price is drawn only on screen, where the foot of a tall pane is.
    PricesOnScreen(i32),
    /// The same, with a stand-in until then.
    StandIns,
    /// From this row on, rows are fetched in blocks, which do not arrive in order.
    Blocks(i32),
    /// From this row on, it leaves out some of the rows that are off screen.
    Holes(i32),
}

struct VirtualList {
    quirk: Quirk,
    down: Span,
    /// When each block that has been asked for arrives.
    blocks: HashMap<i32, Instant>,
    scrolls: usize,
}

fn true_cells(row: i32) -> Vec<String> {
    vec![format!("Entry {}", row * 7 + 3), format!("${}", row % 90 + 1)]
}

impl VirtualList {
    fn scroll(&mut self, top: Option<i32>, height: i32) {
        self.down =
            Span { at: top.unwrap_or(self.down.at).clamp(0, self.down.total - height), shown: height, ..self.down };
        self.scrolls += 1;
        for row in self.fitting().filter(|&row| matches!(self.quirk, Quirk::Blocks(from) if row >= from)) {
            let latency = Duration::from_millis(if row / BLOCK % 2 == 0 { 150 } else { 10 });
            self.blocks.entry(row / BLOCK).or_insert(Instant::now() + latency);
        }
    }

    fn fitting(&self) -> std::ops::Range<i32> {
        self.down.at / ROW_HEIGHT..ROWS.min((self.down.at + self.down.shown) / ROW_HEIGHT + 1)
    }

    fn row(&self, row: i32) -> Option<Row> {
        let (top, mut cells) = (row * ROW_HEIGHT, true_cells(row));
        let is_off_screen = top + ROW_HEIGHT < self.down.at + self.down.shown - PANE_HEIGHT;
        match self.quirk {
            Quirk::DrawsAtMost(most) if row >= self.fitting().start + most => return None,
            Quirk::PricesOnScreen(from) if row >= from && is_off_screen => cells[1].clear(),
            Quirk::StandIns if is_off_screen => cells[1] = "$0".into(),
            Quirk::Blocks(from) if row >= from && self.blocks[&(row / BLOCK)] > Instant::now() => return None,
            Quirk::Holes(from) if row >= from && is_off_screen && row % 50 == 0 => return None,
            _ => {}
        }
        let handle = Handle { frame: 0, document: 1, id: 2 + row - self.fitting().start };
        Some(Row { cells, handle, top, bottom: top + ROW_HEIGHT, ..Row::default() })
    }

    fn activity(&self) -> Activity {
        let requests = self.blocks.values().filter(|&&due| due > Instant::now()).count() as u32;
        Activity { requests, quiet_ms: 1000, lazy: true, ..Activity::default() }
    }

    fn view(&self) -> View {
        let column = |name: &str| Column { key: name.into(), name: name.into(), kind: Kind::Text };
        let list = List {
            recipe: Recipe { text: String::new() },
            container: Handle { frame: 0, document: 1, id: 1 },
            columns: vec![column("title"), column("price")],
            rows: self.fitting().filter_map(|row| self.row(row)).collect(),
            other_keys: Vec::new(),
            unmatched: Vec::new(),
            has_stand_in: false,
        };
        View {
            reading: Reading { list: Some(list), ..Reading::default() },
            arrival: arrival(1, ORIGIN, 200),
            document: 1,
            activity: self.activity(),
            pane: Some(Pane { down: self.down, is_inner: true, ..Pane::default() }),
            refusal: None,
            answers: self.blocks.len() as u32 - self.activity().requests,
            lost_frames: 0,
        }
    }
}

async fn answer(list: &Mutex<VirtualList>, method: &str, params: Value) -> Value {
    if method == "lists.read"
        && let ReadList { motion: Some(Motion::Scroll { top, stretch, .. }), .. } =
            serde_json::from_value(params).unwrap()
    {
        list.lock().unwrap().scroll(top, stretch.map_or(PANE_HEIGHT, |stretch| stretch.height));
    }
    sleep(Duration::from_millis(40)).await;
    let list = list.lock().unwrap();
    match method {
        "tabs.open" => json!(arrival(1, ORIGIN, 200)),
        "tabs.paint" => json!(true),
        "tabs.settle" => json!(list.activity()),
        "lists.read" => json!(list.view()),
        "lists.data" => json!(ListData::default()),
        _ => Value::Null,
    }
}

/// Gives the number of scrolls that it took.
async fn read_whole(quirk: Quirk) -> usize {
    let down = Span { at: 0, shown: PANE_HEIGHT, total: ROWS * ROW_HEIGHT };
    let list = Arc::new(Mutex::new(VirtualList { quirk, down, blocks: HashMap::new(), scrolls: 0 }));
    let (server, shared) = (Server::start(), list.clone());
    let link = Link::answered_by(move |method, params| {
        let list = shared.clone();
        async move { Ok(answer(&list, method, params).await) }
    });
    server.app.browsers.join(BrowserKind::User, "simulated".into(), link);
    let plan = Plan { max_rows: Some(10_000), has_fields: false, resumes: false, ..Plan::of(0) };
    let outcome = server.read(&plan, ORIGIN, "user", || {}).await;
    assert_eq!(outcome.reply["complete"], true, "{quirk:?}: {}", outcome.reply);
    let truth: String = (0..ROWS).map(|row| true_cells(row).join("|") + "\n").collect();
    assert!(outcome.table() == truth, "{quirk:?}: {} rows, which are not the true ones", outcome.reply["rows"]);
    let list = list.lock().unwrap();
    assert_eq!(list.down.shown, PANE_HEIGHT, "{quirk:?}: the end was judged in a tall pane");
    list.scrolls
}

#[tokio::test(start_paused = true)]
async fn a_list_that_fills_a_tall_pane_takes_fewer_steps() {
    let plain = read_whole(Quirk::DrawsAtMost(PANE_HEIGHT / ROW_HEIGHT + 1)).await;
    assert!(3 * read_whole(Quirk::None).await < plain);
    assert!(2 * read_whole(Quirk::DrawsAtMost(400)).await < plain);
}

#[tokio::test(start_paused = true)]
async fn a_tall_pane_loses_no_row_or_cell() {
    for from in [0, LATE] {
        read_whole(Quirk::PricesOnScreen(from)).await;
        read_whole(Quirk::Holes(from)).await;
        read_whole(Quirk::Blocks(from + BLOCK)).await;
    }
    read_whole(Quirk::StandIns).await;
}
