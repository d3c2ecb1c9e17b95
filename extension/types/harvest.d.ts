// Generated from protocol/src/harvest.rs. Do not edit.
declare namespace Wire {
type ReadLinks = { tabId: number, selector: string, };
type Link = { text: string, address: Address, };
type OpenFenced = Record<symbol, never>;
type RecordQuery = {
/**
 * Read once a page.
 */
page: Array<WantedCell>,
/**
 * The selector of the rows, where a page has many.
 */
rowsAt: string | null,
/**
 * Read in each of those rows.
 */
row: Array<WantedCell>,
/**
 * Rows whose columns are left to the study.
 */
list: ListQuery | null,
/**
 * Everything that the page states about its subject.
 */
facts: boolean,
/**
 * The page's JSON-LD and the replies that it fetched.
 */
data: boolean, };
type WantedCell = { field: Field,
/**
 * An attribute's name, or one of [`HTML`], [`EMAILS`] and [`IMAGES`].
 */
attribute: string | null, };
type Search = { query: RecordQuery,
/**
 * The JSON that the page fetched, not yet masked.
 */
replies: Array<string>, };
type Findings = { page: Array<string>,
/**
 * For each of those cells that was found by its name, the best candidates. The first is its value.
 */
choices: Array<Array<Choice>>,
/**
 * With such cells, the unlabelled texts near the heading that each have a place of their own.
 */
spots: Array<Choice>, rows: Array<Array<string>>, list: List | null, facts: Array<Fact>,
/**
 * JSON documents: the page's own, then its replies, the latest first.
 */
data: Array<string>,
/**
 * A selector of the page's cells matched an element, if only an empty one.
 */
matched: boolean,
/**
 * What stands in the record's place, if it turns out to be missing.
 */
wall: Wall | null,
/**
 * The page has hardly any text.
 */
bare: boolean, shape: PageShape,
/**
 * The page shows that more is on its way.
 */
busy: boolean,
/**
 * The snapshot, or a row of its list, was cut at one of the limits.
 */
cut: boolean,
/**
 * The page's `lang`.
 */
language: string | null, };
type PageShape = {
/**
 * Hashes of the kinds of element in its content, sorted.
 */
elements: Array<number>,
/**
 * Its content, apart from menus and links, is a few sentences at most.
 */
is_brief: boolean, tells_of_error: boolean, offers_login: boolean, };
type Fact = { name: string, value: string,
/**
 * It stands far from the subject or only in a `<meta>`, so it may be the site's.
 */
mayBeFrame: boolean, };
type Choice = { value: string,
/**
 * Where its element stands, in a form that is the same on each page of a site.
 */
place: number | null,
/**
 * It was inferred, for a field that differs from page to page, so it may be the site's.
 */
mayBeFrame: boolean, };
type ReadRecord = { tabId: number, query: RecordQuery,
/**
 * First scroll through the page, for the parts that load when they are seen.
 */
reveal: boolean, quietMs: number, limitMs: number, };
type Rendering = { findings: Findings,
/**
 * How the tab's document arrived, with the address that it has now.
 */
arrival: Arrival, activity: Activity,
/**
 * The page has scripts.
 */
scripted: boolean,
/**
 * The highest status of the page's requests for data; 0 if it made none.
 */
dataStatus: number, };
type FetchRecord = { tabId: number, address: Address, query: RecordQuery, pace: Pace | null,
/**
 * The most requests that the tab has under way. Further ones wait there.
 */
lanes: number,
/**
 * Reads what a [`Download`] got, and makes no request. There is no page if the site has set a cookie since.
 */
isDownloaded: boolean, };
type HasCookies = { address: Address, };
type Download = { address: Address, pace: Pace, };
type Downloaded = "kept" | "dropped" | { "refused": Refusal };
type FetchedRecord = { arrival: Arrival,
/**
 * Absent where no HTML came.
 */
findings: Findings | null, };
interface Calls {
  'harvest.links': { input: ReadLinks, output: Array<Link> };
  'harvest.openFenced': { input: OpenFenced, output: number };
  'harvest.read': { input: ReadRecord, output: Rendering };
  'harvest.hasCookies': { input: HasCookies, output: boolean };
  'harvest.download': { input: Download, output: Downloaded };
  'harvest.fetch': { input: FetchRecord, output: FetchedRecord };
}
interface Judgments {
  'harvest.links': { input: string, output: Array<Link> };
  'harvest.find': { input: Search, output: Findings };
}
}
