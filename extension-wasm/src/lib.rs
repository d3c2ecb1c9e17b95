//! The study's edge for the extension's worker: JSON in, JSON out, and no state in between.

use listwright_protocol::{Code, Fault};
use listwright_study::{self as study, Node, Page};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// Smaller and faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        // The message may quote the page, so only the place is logged.
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        error(&format!("The study panicked at {place}"));
    }));
}

/// Answers one of the protocol's judgments, as `{"Ok": output}` or `{"Err": fault}`. The mask leaves `passed` alone.
#[wasm_bindgen]
pub fn judge(name: &str, input: &str, snapshot: &[u8], passed: Vec<String>) -> String {
    study::mask::except(&passed, || judgment(name, input, snapshot))
}

fn judgment(name: &str, input: &str, snapshot: &[u8]) -> String {
    let unmasked = || Page::decode(snapshot).map_err(internal);
    let page = || {
        let mut page = unmasked()?;
        study::mask::page(&mut page);
        Ok::<_, Fault>(page)
    };
    match name {
        "lists.survey" => answer(input, |()| Ok(study::lists::survey(&page()?))),
        "lists.read" => answer(input, |query| study::lists::read(&page()?, &query)),
        "lists.data" => answer(input, |query| Ok(study::state::list_data(&query))),
        "lists.loads" => answer(input, |query| Ok(study::state::load_starts(&query))),
        "lists.snapshot" => answer(input, |()| Ok(study::snapshot::save(&page()?))),
        "harvest.links" => answer(input, |selector: String| Ok(study::harvest::links(&page()?, &selector))),
        "harvest.find" => answer(input, |search| Ok(study::harvest::find(&page()?, &search))),
        "jobs.controls" => answer(input, |query| Ok(study::jobs::controls(&page()?, &query))),
        "jobs.panel" => answer(input, |query| Ok(study::jobs::panel(&page()?, &query))),
        "jobs.request" => answer(input, |request| Ok(study::jobs::only_reads(&request))),
        "jobs.filters" => answer(input, |()| Ok(study::jobs::filters(&page()?))),
        "jobs.vet" => answer(input, |query| Ok(study::jobs::only_searches(&page()?, &query))),
        "state.focus" => answer(input, |path: String| study::state::focus(&path)),
        "state.sources" => answer(input, |holdings: Vec<_>| Ok(study::state::sources(&holdings))),
        "state.read" => answer(input, |held| study::state::read(&held, page().ok().as_ref())),
        "state.table" => answer(input, |held| study::state::table(&held, page().ok().as_ref())),
        "inspect.dom" => answer(input, |()| study::state::dom_rows(&page()?)),
        "inspect.network" => answer(input, |log| Ok(study::state::inspect::network(log))),
        "inspect.console" => answer(input, |calls| Ok(study::state::inspect::console(calls))),
        "unsafe.result" => answer(input, |result| Ok(study::state::inspect::script_result(result))),
        "look.view" => answer(input, |query| study::look::view(&page()?, &query)),
        "look.find" => answer(input, |query| Ok(study::look::find(&page()?, &query))),
        "look.option" => answer(input, |query| Ok(study::look::offer(&page()?, &query))),
        "look.login" => answer(input, |query| Ok(study::look::login_form(&page()?, &query))),
        "look.dismissal" => answer(input, |query| Ok(study::look::dismissal(&page()?, &query))),
        "look.digest" => answer(input, |()| Ok(study::look::digest(&page()?))),
        "look.changes" => answer(input, |before| Ok(study::look::changes(&page()?, &before))),
        "look.layout" => answer(input, |query| study::look::layout(&page()?, &query)),
        "mask.passed" => answer(input, |passing| Ok(study::masked_columns::passed(&unmasked()?, &passing))),
        "mask.drawn" => answer(input, |passwords: Vec<_>| Ok(study::look::drawn_secrets(&unmasked()?, &passwords))),
        "panel.csv" => answer(input, |query| study::spreadsheet::clip(&page()?, &query)),
        "panel.preview" => answer(input, |query| study::lists::preview(&page()?, &query)),
        "panel.around" => answer(input, |element| Ok(study::lists::around(&page()?, element))),
        "tabs.searchBox" => answer(input, |()| Ok(study::search_box::find(&page()?).map(Node::handle))),
        _ => answer("null", |()| Err::<(), _>(internal(format!("there is no judgment {name}")))),
    }
}

/// Masks a message that is about to leave the extension.
#[wasm_bindgen]
pub fn mask(message: &str) -> String {
    study::mask::except(&[], || study::mask::message(message))
}

fn answer<I: DeserializeOwned, O: Serialize>(input: &str, judgment: impl FnOnce(I) -> Result<O, Fault>) -> String {
    let output = serde_json::from_str(input).map_err(internal).and_then(judgment);
    serde_json::to_string(&output).expect("protocol types serialise")
}

fn internal(cause: impl std::fmt::Display) -> Fault {
    Code::Internal.because(format!("The study failed: {cause}."))
}
