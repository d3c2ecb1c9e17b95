// Generated from protocol/src/jobs.rs. Do not edit.
declare namespace Wire {
type ReadControls = { tabId: number, rows: Array<Handle>, };
type RowControl = { handle: Handle, label: string, address: Address | null,
/**
 * How many signs say that it leads to a file. With no address, it is pressed for that.
 */
file: number,
/**
 * Its words say that it shows or downloads something.
 */
is_vouched: boolean,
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
handle: Handle | null, facts: Array<Fact>, closer: Handle | null, busy: boolean, trouble: boolean,
/**
 * The list itself has left the page.
 */
lacks_list: boolean, };
type WatchPress = { tabId: number, frame: number,
/**
 * Forms and new frames are then caught too.
 */
wantsFile: boolean, };
type ReadSequel = { tabId: number, frame: number, isVouched: boolean, };
type Sequel = {
/**
 * What the page wanted to load or download, and was kept from.
 */
address: Address | null,
/**
 * The address that the page has given itself, without loading it.
 */
route: Address | null,
/**
 * A file that the page made, or was sent.
 */
file: FileHead | null, sending: boolean,
/**
 * A request was refused, or has failed.
 */
failed: boolean, };
type HeldRequest = { method: string, url: string, parameters: Array<[string, string]>, isVouched: boolean, };
type GoBack = { tabId: number, frame: number, };
type EscapePanel = { tabId: number, panel: Handle, };
type ReadFilters = { tabId: number, };
type Filter = { name: string, choices: Array<FilterChoice>,
/**
 * The sum of the counts that stand beside them, where each has one.
 */
rows: number | null,
/**
 * In the place of choices. Its `fields` are the boxes for the least and the most.
 */
range: FilterRange | null, fields: Array<FilterField>,
/**
 * The button that applies the fields.
 */
sender: FilterField | null,
/**
 * The fields are parameters of the list's own address.
 */
isAddressed: boolean, };
type FilterChoice = { "address": Address } | { "option": string };
type FilterField = { handle: Handle, name: string,
/**
 * The worker fills this in.
 */
selector: string, };
type FilterRange = {
/**
 * How its boxes want a date written, as for `strftime`. Absent for numbers.
 */
dates: string | null,
/**
 * As the boxes have or allow them.
 */
least: string | null, most: string | null, };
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
  'jobs.watch': { input: WatchPress, output: null };
  'jobs.sequel': { input: ReadSequel, output: Sequel };
  'jobs.back': { input: GoBack, output: null };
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
  'jobs.request': { input: HeldRequest, output: boolean };
  'jobs.filters': { input: null, output: Array<Filter> };
  'jobs.vet': { input: VetControl, output: boolean };
}
}
