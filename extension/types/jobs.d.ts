// Generated from protocol/src/jobs.rs. Do not edit.
declare namespace Wire {
type ReadControls = { tabId: number, rows: Array<Handle>, };
type RowControl = { handle: Handle, label: string, address: Address | null,
/**
 * How many signs say that it leads to a file.
 */
file: number,
/**
 * How likely it is to show the row's details in place. At 0 it is never pressed.
 */
opens: number, };
type ReadPanel = { tabId: number, container: Handle,
/**
 * The `texts` of an earlier reading.
 */
before: Array<number>, };
type Panel = {
/**
 * Hashes of all the text that is shown outside the list.
 */
texts: Array<number>,
/**
 * Absent where no text is new.
 */
handle: Handle | null, facts: Array<Fact>, closer: Handle | null, busy: boolean, trouble: boolean, };
type EscapePanel = { tabId: number, panel: Handle, };
type ReadFilters = { tabId: number, };
type Filter = { name: string, choices: Array<Address>,
/**
 * The sum of the counts that stand beside them, where each has one.
 */
rows: number | null, };
type VetControl = { tabId: number, control: Handle, called: string, purpose: Purpose, };
type OpenFile = { address: Address, withCookies: boolean, pace: Pace, };
type FileHead = {
/**
 * Names the body, if one has begun to arrive.
 */
id: string | null, status: number, retryAfterSecs: number | null, redirect: Address | null, ip: string | null, mime: string, isAttachment: boolean,
/**
 * The ending of the name that the site gives it.
 */
ending: string | null, length: number | null, };
type ReadFile = { id: string, };
type FilePart = { $base64: string, isLast: boolean,
/**
 * The body stopped before its end.
 */
isCut: boolean, };
type CloseFile = { id: string, };
type WaitForPerson = { address: Address, wall: Wall, limitMs: number, };
type EndWaiting = { address: Address, };
interface Calls {
  'jobs.controls': { input: ReadControls, output: Array<Array<RowControl>> };
  'jobs.panel': { input: ReadPanel, output: Panel };
  'jobs.escape': { input: EscapePanel, output: null };
  'jobs.filters': { input: ReadFilters, output: Array<Filter> };
  'jobs.vet': { input: VetControl, output: boolean };
  'files.open': { input: OpenFile, output: FileHead };
  'files.read': { input: ReadFile, output: FilePart };
  'files.close': { input: CloseFile, output: null };
  'person.wait': { input: WaitForPerson, output: null };
  'person.done': { input: EndWaiting, output: null };
}
interface Judgments {
  'jobs.controls': { input: ReadControls, output: Array<Array<RowControl>> };
  'jobs.panel': { input: ReadPanel, output: Panel };
  'jobs.filters': { input: null, output: Array<Filter> };
  'jobs.vet': { input: VetControl, output: boolean };
}
}
