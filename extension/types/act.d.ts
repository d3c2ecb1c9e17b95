// Generated from protocol/src/act.rs. Do not edit.
declare namespace Wire {
type BeginActs = { tabId: number, };
type SendInput = { tabId: number, input: Input,
/**
 * For a dialog that the input opens. Without the debugger, one can only be answered in advance.
 */
answer: DialogAnswer | null, };
type Input = { "do": "point", spot: Spot, gesture: Gesture, through: boolean, } | { "do": "type", field: Handle, text: string, secret: boolean, } | { "do": "type_part", field: Handle, text: string, secret: boolean, } | { "do": "assign", field: Handle, value: string, } | { "do": "choose", field: Handle, options: Array<Handle>, } | { "do": "slide", field: Handle, to: number, } | { "do": "attach", field: Handle, files: Array<Upload>, } | { "do": "leave", field: Handle, } | { "do": "recheck", field: Handle, } | { "do": "restore", field: Handle, } | { "do": "key", to: Handle | null, key: Keystroke, } | { "do": "drag", from: Handle, to: Handle, } | { "do": "send", field: Handle, } | { "do": "scroll", pane: Handle, restart: boolean, };
type Gesture = "reach" | "hover" | "click";
type Keystroke = { key: string, code: string, keyCode: number, altKey: boolean, ctrlKey: boolean, metaKey: boolean, shiftKey: boolean, };
type Upload = { name: string, mime: string, base64: string, };
type Outcome = {
/**
 * What lies over the spot. Nothing was pressed.
 */
cover: Handle | null,
/**
 * The control did not take the input, and is as it was; of a pane, that it is at its end.
 */
rejected: boolean,
/**
 * What the control holds now.
 */
value: string | null,
/**
 * Why the browser would not send the form.
 */
invalid: string | null, };
type DialogAnswer = { accept: boolean,
/**
 * For a prompt.
 */
text: string | null, };
type AnswerDialog = { tabId: number, answer: DialogAnswer, };
type PageDialog = {
/**
 * `alert`, `confirm`, `prompt` or `beforeunload`.
 */
kind: string, text: string, open: boolean, };
type EndActs = { tabId: number, };
type Aftermath = {
/**
 * Absent where the page cannot be read now.
 */
changes: Passage | null,
/**
 * Why it cannot.
 */
unread: string | null,
/**
 * Present if it changed.
 */
url: string | null, tabs: Array<OpenedTab>,
/**
 * Why a tab that the page asked for was not opened.
 */
unopened: string | null,
/**
 * File names.
 */
downloads: Array<string>,
/**
 * One that is open, or that was dismissed for want of an answer.
 */
dialog: PageDialog | null, };
type OpenedTab = { tabId: number, url: string, };
interface Calls {
  'act.begin': { input: BeginActs, output: null };
  'act.input': { input: SendInput, output: Outcome };
  'act.answer': { input: AnswerDialog, output: PageDialog };
  'act.end': { input: EndActs, output: Aftermath };
}
interface Judgments {
}
}
