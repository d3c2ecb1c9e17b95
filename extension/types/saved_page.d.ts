// Generated from protocol/src/saved_page.rs. Do not edit.
declare namespace Wire {
type SavePage = { tabId: number, };
type Snapshot = { frames: Array<SavedFrame>, cut: boolean,
/**
 * In document order.
 */
nodes: Array<SavedNode>, };
type SavedFrame = { url: string, title: string, viewport: [number, number, number, number], };
type SavedNode = { depth: number,
/**
 * The tag of an element, or the content of a text node.
 */
name: string, flags: number,
/**
 * Left, top, width and height.
 */
rect: [number, number, number, number], attributes: Array<[string, string]>,
/**
 * Its place in `frames`.
 */
frame: number, };
interface Calls {
  'lists.snapshot': { input: SavePage, output: Snapshot };
}
interface Judgments {
  'lists.snapshot': { input: null, output: Snapshot };
}
}
