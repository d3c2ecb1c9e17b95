// Generated from protocol/src/inspect.rs. Do not edit.
declare namespace Wire {
type ReadDom = { tabId: number, };
type DomRow = { node: number, parent: number | null, tag: string, text: string, attributes: Record<string, string>,
/**
 * x, y, width and height.
 */
rect: [number, number, number, number], visible: boolean, };
type RecordNetwork = { tabId: number, };
type StopNetwork = { tabId: number, };
type NetworkLog = { requests: Array<LoggedRequest>,
/**
 * Older requests that there was no room for.
 */
dropped: number, };
type LoggedRequest = { method: string, url: string, kind: string, status: number | null,
/**
 * Absent while the request is under way.
 */
ms: number | null, error: string | null, requestHeaders: Array<[string, string]>, responseHeaders: Array<[string, string]>, };
type ReadConsole = { tabId: number, };
type ConsoleLog = { lines: Array<ConsoleLine>,
/**
 * Listening began after the page did, or older lines had to make room.
 */
partial: boolean, };
type Logged = { level: string,
/**
 * Its arguments, as a JSON array.
 */
json: string, };
type ConsoleLine = { level: string, text: string, };
type ReadTimings = { tabId: number, };
type Timings = { firstByteMs: number | null, domReadyMs: number | null, loadMs: number | null, firstPaintMs: number | null, largestPaintMs: number | null, elements: number, resources: Array<ResourceTiming>, };
type ResourceTiming = { url: string, kind: string, ms: number,
/**
 * 0 where it came from the cache, or its host does not tell.
 */
bytes: number, };
type ReadCookies = { tabId: number, };
type CookieInfo = { name: string, domain: string, path: string,
/**
 * ISO 8601; absent for a cookie that ends with the session.
 */
expires: string | null, secure: boolean, httpOnly: boolean, sameSite: string, };
type Evaluate = { tabId: number, script: string, };
type ScriptResult = { script: string, json: string,
/**
 * The values of the page's cookies, which are masked wherever they turn up.
 */
cookies: Array<string>, };
type Evaluated = { value: unknown, cut: boolean, };
type SetCookie = { tabId: number, name: string, value: string, path: string, httpOnly: boolean,
/**
 * In seconds; absent for a cookie that ends with the session.
 */
maxAge: number | null, };
interface Calls {
  'inspect.dom': { input: ReadDom, output: Array<DomRow> };
  'inspect.record': { input: RecordNetwork, output: null };
  'inspect.network': { input: StopNetwork, output: NetworkLog };
  'inspect.console': { input: ReadConsole, output: ConsoleLog };
  'inspect.timings': { input: ReadTimings, output: Timings };
  'inspect.cookies': { input: ReadCookies, output: Array<CookieInfo> };
  'unsafe.evaluate': { input: Evaluate, output: Evaluated };
  'unsafe.cookie': { input: SetCookie, output: CookieInfo };
}
interface Judgments {
  'inspect.dom': { input: null, output: Array<DomRow> };
  'inspect.network': { input: NetworkLog, output: NetworkLog };
  'inspect.console': { input: Array<Logged>, output: Array<ConsoleLine> };
  'unsafe.result': { input: ScriptResult, output: Evaluated };
}
}
