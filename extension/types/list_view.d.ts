// Generated from protocol/src/list_view.rs. Do not edit.
declare namespace Wire {
type ReadList = { tabId: number, query: ListQuery, motion: Motion | null,
/**
 * Read once the page has been unchanged for this long, or after `limit_ms`.
 */
quietMs: number, limitMs: number,
/**
 * Rows that have been read, and are left out of the snapshot.
 */
skip: Array<Handle>,
/**
 * The tab is the run's own, so a page past the limit on elements may be cut short in it.
 */
mayTrim: boolean, };
type Motion = { "do": "scroll", row: Handle, container: Handle, top: number | null, left: number | null, stay: boolean, stretch: Stretch | null, } | { "do": "press", controls: Array<Handle>, pace: Pace | null, };
type Stretch = { height: number,
/**
 * The pane is the window itself.
 */
isWindow: boolean, };
type View = { reading: Reading,
/**
 * How the tab's document arrived, with the address that it has now.
 */
arrival: Arrival,
/**
 * Changes whenever the tab loads a new document.
 */
document: number, activity: Activity, pane: Pane | null,
/**
 * A request for data that a scroll or a press set off, that failed and has not since succeeded.
 */
refusal: Refusal | null,
/**
 * How many such requests have succeeded in this tab.
 */
answers: number,
/**
 * How many frames gave no snapshot.
 */
lostFrames: number, };
type Refusal = { status: number, retryAfterSecs: number | null, };
type Pane = {
/**
 * The page coordinate at which its content starts.
 */
origin: number, down: Span, across: Span,
/**
 * It is clipped and has nothing to scroll, so only the wheel could move its rows.
 */
needsWheel: boolean,
/**
 * It is an element of the page, and not the window.
 */
isInner: boolean, };
type Span = { at: number, shown: number, total: number, };
type FetchList = { tabId: number, address: Address, query: ListQuery, pace: Pace | null,
/**
 * The tab's own page has been read and is nobody's, so it may stop loading.
 */
isSpent: boolean, };
type Fetched = { arrival: Arrival,
/**
 * Absent where no HTML came.
 */
reading: Reading | null, };
interface Calls {
  'lists.read': { input: ReadList, output: View };
  'lists.fetch': { input: FetchList, output: Fetched };
}
interface Judgments {
}
}
