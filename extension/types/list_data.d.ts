// Generated from protocol/src/list_data.rs. Do not edit.
declare namespace Wire {
type RowSample = {
/**
 * For each of the first and the last rows, in order, the cells that no other of them has.
 */
cells: Array<Array<string>>,
/**
 * How many rows were read in all.
 */
rows: number, };
type ReadListData = { tabId: number, frame: number, sample: RowSample, };
type FindLoads = { tabId: number, frame: number, sample: RowSample, };
type DataQuery = { sample: RowSample,
/**
 * Oldest first, not yet masked.
 */
exchanges: Array<Exchange>, };
type Exchange = { url: string,
/**
 * The body of the request.
 */
sent: string, text: string,
/**
 * It was made after a scroll or a press.
 */
prompted: boolean,
/**
 * The site refused it, or its reply never came whole.
 */
failed: boolean, };
type ListData = {
/**
 * The totals that the replies with rows state, oldest first.
 */
totals: Array<number>,
/**
 * How many records they hold, where the page shows them unfiltered.
 */
records: number | null,
/**
 * The reply with the last row says that more follow.
 */
has_more: boolean,
/**
 * The latest reply to a request for rows is an error.
 */
failed: boolean,
/**
 * That error is a demand to sign in.
 */
signed_out: boolean,
/**
 * The places among the exchanges of those that brought rows.
 */
sources: Array<number>, };
type GuardTab = { tabId: number, frame: number, sample: RowSample, };
type ReadBlocked = { tabId: number, frame: number, lift: boolean, };
interface Calls {
  'lists.data': { input: ReadListData, output: ListData };
  'lists.loads': { input: FindLoads, output: Array<number> };
  'lists.guard': { input: GuardTab, output: null };
  'lists.blocked': { input: ReadBlocked, output: Array<string> };
}
interface Judgments {
  'lists.data': { input: DataQuery, output: ListData };
  'lists.loads': { input: DataQuery, output: Array<number> };
}
}
