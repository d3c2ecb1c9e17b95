use std::time::Duration;

use tokio::sync::oneshot;

use super::*;
use crate::export::{Order, Places};
use crate::store::testing::{batch, cells};

fn server() -> (tempfile::TempDir, Runs, Record) {
    let home = tempfile::tempdir().unwrap();
    let runs = Runs::at(home.path().into());
    let mut record = Record::default();
    record.out = Some(Order::new(&Places { output: home.path().into(), roots: vec![] }, "rows.csv", None, "").unwrap());
    let record = runs.store().unwrap().create(record, &()).unwrap();
    (home, runs, record)
}

async fn until(runs: &Runs, reached: impl Fn(&Record) -> bool) -> Record {
    loop {
        let record = runs.record("r1").unwrap();
        if reached(&record) {
            return record;
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

async fn ended(runs: &Runs) -> Record {
    until(runs, |record| record.state != State::Running).await
}

fn whole() -> Verdict {
    verdict::decide(&verdict::Evidence::of(Ok(verdict::End::OnlyPage)))
}

/// Stores one page, then waits to be stopped.
async fn one_page(run: Arc<Run>) -> Result<Verdict, Fault> {
    run.commit(Batch { cursor: Some(2.into()), ..batch(&["a"], &[&["1"]]) })?;
    run.stop.cancelled().await;
    Ok(Doubt::Stopped.into())
}

#[tokio::test]
async fn the_file_is_there_when_the_run_shows_as_done() {
    let (_home, runs, record) = server();
    runs.launch(record, None, |run| async move { run.commit(batch(&["a"], &[&["1"]])).map(|()| whole()) });
    let record = ended(&runs).await;
    assert!(record.complete());
    assert_eq!(std::fs::read_to_string(record.path.unwrap()).unwrap(), "a\n1\n");
}

#[tokio::test]
async fn an_error_before_any_row_goes_to_the_caller_and_leaves_no_result() {
    let (_home, runs, record) = server();
    let (refusal, refused) = oneshot::channel();
    runs.launch(record, Some(refusal), |_| async { Err(Code::NoList.because("none")) });
    assert_eq!(refused.await.unwrap().code, Code::NoList);
    assert!(runs.store().unwrap().ids().unwrap().is_empty());
}

#[tokio::test]
async fn a_later_error_or_panic_keeps_the_rows() {
    for (panics, why) in [(false, Why::TabGone), (true, Why::Interrupted)] {
        let (_home, runs, record) = server();
        let (refusal, _refused) = oneshot::channel();
        runs.launch(record, Some(refusal), |run| async move {
            run.commit(batch(&["a"], &[&["1"]]))?;
            assert!(!panics);
            Err(Code::TabGone.because("closed"))
        });
        let record = ended(&runs).await;
        assert_eq!((record.state, record.rows, record.short.unwrap().0), (State::Failed, 1, why));
    }
}

#[tokio::test]
async fn another_server_can_stop_a_run() {
    let (home, runs, record) = server();
    runs.launch(record, None, one_page);
    let other = Runs::at(home.path().into());
    until(&other, |record| record.rows == 1).await;
    assert_eq!(runs.progress().borrow()[0].rows, 1);
    other.stop("r1").unwrap();
    assert_eq!(ended(&other).await.short.unwrap().0, Why::Stopped);
}

#[tokio::test]
async fn the_next_server_goes_on_from_the_cursor() {
    let (home, runs, record) = server();
    runs.launch(record, None, one_page);
    until(&runs, |record| record.rows == 1).await;
    runs.shut_down().await;

    let heir = Runs::at(home.path().into());
    let seen = heir.record("r1").unwrap();
    assert_eq!(seen.short.as_ref().unwrap().0, Why::Interrupted);
    heir.launch(heir.store().unwrap().take_over(&seen).unwrap().unwrap(), None, |run| async move {
        let page: u32 = run.cursor().unwrap();
        run.commit(batch(&["a"], &[&[&page.to_string()]])).map(|()| whole())
    });
    assert!(ended(&heir).await.complete());
    assert_eq!(cells(&heir.view("r1").unwrap()), [["1"], ["2"]]);
}
