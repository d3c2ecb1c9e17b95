// Generated from protocol/src/state.rs. Do not edit.
declare namespace Wire {
type ListSources = { tabId: number, };
type ReadState = { tabId: number, query: StateQuery, };
type TabulateState = { tabId: number, query: StateQuery, };
type StateQuery = { path: string,
/**
 * The keys to keep; none keeps all.
 */
keys: Array<string>, offset: number, limit: number | null, };
type StateFocus = { frame: number,
/**
 * The keys that the path begins with.
 */
keys: Array<string>,
/**
 * The selector of `@dom(…)`, which is answered from a snapshot.
 */
selector: string | null, };
type Holding = { frame: number,
/**
 * A JSON object of `redux`, `window`, `localStorage` and the like.
 */
roots: string, replies: Array<HeldReply>,
/**
 * The URLs of requests whose replies were not kept.
 */
missed: Array<string>, };
type HeldReply = { url: string,
/**
 * The body of the request.
 */
sent: string, json: string, };
type HeldQuery = { holding: Holding | null, query: StateQuery, };
type StateSource = { path: string, rows: number, keys: Array<string>, };
type StateData = { data: unknown,
/**
 * The items of a list, the keys of an object or the characters of a text.
 */
total: number,
/**
 * What was left out, and how to get it.
 */
cut: string | null, };
type StateTable = { columns: Array<string>, rows: Array<Array<string>>,
/**
 * The total that the data itself claims.
 */
stated: number | null,
/**
 * Why these are not all of the list's rows.
 */
gap: StateGap | null, };
type StateGap = "limit" | "too_large" | "short_of_stated" | "more_to_load" | "missed_replies";
interface Calls {
  'state.sources': { input: ListSources, output: Array<StateSource> };
  'state.read': { input: ReadState, output: StateData };
  'state.table': { input: TabulateState, output: StateTable };
}
interface Judgments {
  'state.focus': { input: string, output: StateFocus };
  'state.sources': { input: Array<Holding>, output: Array<StateSource> };
  'state.read': { input: HeldQuery, output: StateData };
  'state.table': { input: HeldQuery, output: StateTable };
}
}
