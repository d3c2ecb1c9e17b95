//! Readings of the store that outlast their call. They go on, and the same call again gets their answer.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use listwright_protocol::Fault;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

/// An answer that nobody has asked for in this long is no longer awaited.
const FORGOTTEN: Duration = Duration::from_secs(600);

type Answer = Shared<BoxFuture<'static, Result<Value, Fault>>>;

/// By their call, each with when it was last asked for.
#[derive(Default)]
pub struct SlowCalls(Mutex<HashMap<String, (Answer, Instant)>>);

impl SlowCalls {
    /// `None` if there is no answer by the deadline. `work` is dropped unpolled if this `call` is under way already.
    pub async fn answer(
        &self,
        call: String,
        deadline: Instant,
        work: impl Future<Output = Result<Value, Fault>> + Send + 'static,
    ) -> Option<Result<Value, Fault>> {
        let calls = || self.0.lock().expect("no holder panics");
        calls().retain(|_, (_, asked)| asked.elapsed() < FORGOTTEN);
        let answer = calls().remove(&call).map_or_else(|| work.boxed().shared(), |(answer, _)| answer);
        calls().insert(call.clone(), (answer.clone(), Instant::now()));
        let outcome = timeout_at(deadline, answer).await.ok()?;
        calls().remove(&call);
        Some(outcome)
    }
}

#[tokio::test(start_paused = true)]
async fn the_same_call_again_gets_the_answer_of_the_first() {
    let calls = SlowCalls::default();
    let ask = |call: &str, answer: u8| {
        let work = tokio::time::sleep(Duration::from_secs(60)).map(move |()| Ok(answer.into()));
        calls.answer(call.into(), Instant::now() + Duration::from_secs(40), work).map(|own| own.map(Result::unwrap))
    };
    assert_eq!(ask("append", 1).await, None);
    assert_eq!(ask("other", 2).await, None);
    assert_eq!(ask("append", 3).await, Some(1.into()));
    assert_eq!((ask("append", 4).await, ask("append", 5).await), (None, Some(4.into())));
}
