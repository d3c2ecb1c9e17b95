// Generated from protocol/src/tabs.rs. Do not edit.
declare namespace Wire {
type Handle = { frame: number, document: number, id: number, };
type TabInfo = { tabId: number, url: string,
/**
 * Absent where the tab may not be read.
 */
address: Address | null, title: string, active: boolean,
/**
 * Pinned for the agent in the side panel.
 */
pinned: boolean,
/**
 * The selector of the list that was pinned with the tab.
 */
pane: string | null,
/**
 * Why the tab cannot be read, if it cannot.
 */
unreadable: string | null,
/**
 * When the person last had it in front, in milliseconds since 1970.
 */
seenAt: number, };
type ListTabs = Record<symbol, never>;
type CurrentTab = Record<symbol, never>;
type GetTab = { tabId: number, };
type Pace = { site: string,
/**
 * 0 lifts the limit.
 */
perSecond: number, };
type OpenTab = { address: Address, keep: boolean, pace: Pace | null, };
type Navigate = { tabId: number, address: Address, pace: Pace | null, };
type Go = { tabId: number, way: Way, };
type Way = "back" | "forward" | "reload" | "show";
type Arrival = { tabId: number, address: Address,
/**
 * The HTTP status; 0 where there was no response.
 */
status: number, retryAfterSecs: number | null,
/**
 * Chrome's name for the network error, if there was one.
 */
error: string | null,
/**
 * The IP address that answered, where Chrome tells it.
 */
ip: string | null,
/**
 * The connection ended in the middle of the document.
 */
isTruncated: boolean,
/**
 * How many more containers a fetched page opens than it closes.
 */
unclosed: number, };
type CloseTab = { tabId: number, };
type ClaimTab = { tabId: number, };
type ReleaseTab = { tabId: number, };
type Paint = { tabId: number, };
type Settle = { tabId: number, quietMs: number, limitMs: number, };
type Activity = {
/**
 * The document has not finished arriving.
 */
loading: boolean,
/**
 * Part of its HTML has yet to come, or another document is on its way. It is `loading` too.
 */
arriving: boolean,
/**
 * Requests for data, scripts or frames that are under way.
 */
requests: number,
/**
 * Requests that have lasted so long that they are more likely to be polls.
 */
lingering: number,
/**
 * Those of them that are for the site's own scripts, and so are no polls.
 */
lateScripts: number,
/**
 * Short timers that have yet to fire, and other work that may or may not bring content.
 */
timers: number,
/**
 * Time since the page last changed.
 */
quietMs: number,
/**
 * The page may react to scrolling or painting. False only when it is known not to.
 */
lazy: boolean, };
type SearchSite = { tabId: number, words: string, };
type IsKnownToSite = { tabId: number, };
type HoldSite = { site: string, hold: Hold, };
type Hold = { "pause": number } | { "wall": Wall };
interface Calls {
  'tabs.list': { input: ListTabs, output: Array<TabInfo> };
  'tabs.current': { input: CurrentTab, output: TabInfo | null };
  'tabs.get': { input: GetTab, output: TabInfo };
  'tabs.open': { input: OpenTab, output: Arrival };
  'tabs.navigate': { input: Navigate, output: Arrival };
  'tabs.go': { input: Go, output: Arrival };
  'tabs.close': { input: CloseTab, output: null };
  'tabs.claim': { input: ClaimTab, output: null };
  'tabs.release': { input: ReleaseTab, output: null };
  'tabs.paint': { input: Paint, output: boolean };
  'tabs.settle': { input: Settle, output: Activity };
  'tabs.search': { input: SearchSite, output: Arrival };
  'tabs.known': { input: IsKnownToSite, output: boolean };
  'sites.hold': { input: HoldSite, output: null };
}
interface Judgments {
  'tabs.searchBox': { input: null, output: Handle | null };
}
}
