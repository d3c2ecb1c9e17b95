// Generated from protocol/src/look.rs. Do not edit.
declare namespace Wire {
type Passage = { text: string, targets: Array<Target>, };
type Target = { handle: Handle, print: Fingerprint, };
type Fingerprint = {
/**
 * Of its role, name and address.
 */
own: number,
/**
 * Of the address of its page.
 */
page: number,
/**
 * Of the first `lines` lines of the row or section `climb` levels above it.
 */
record: number, lines: number, climb: number,
/**
 * Nothing else on the page had this fingerprint.
 */
unique: boolean, };
type LookAt = { tabId: number, view: LookView, task: string | null, ask: string | null,
/**
 * Which part of a long view, from 1.
 */
page: number, };
type LookView = "outline" | "full" | "text" | "forms" | "source";
type Sight = { url: string, title: string, document: number, passage: Passage, answer: string | null, pages: number,
/**
 * The snapshot was cut at one of its limits.
 */
cut: boolean, };
type FindControl = { tabId: number, wanted: Wanted, purpose: Purpose,
/**
 * What the control is to hold.
 */
value: string | null,
/**
 * What the label meant on this site before.
 */
memory: Likeness | null, };
type Wanted = { "label": string } | { "known": Target } | { "css": string } | "implied";
type Purpose = "click" | "point" | "fill" | "type" | "upload" | "submit" | "see";
type Likeness = { role: string, page: number, name: number,
/**
 * Of what the page's own code knows the control by.
 */
key: number, };
type Finding = { "found": Found } | { "refused": { code: Code, why: Passage, } };
type Found = { target: Target,
/**
 * Its role and name.
 */
called: string, spot: Spot,
/**
 * False for a match that a better one could replace while the page is still loading.
 */
sure: boolean, remembered: boolean, likeness: Likeness | null,
/**
 * It holds a password or the like.
 */
secret: boolean,
/**
 * What it shows now.
 */
value: string, plan: Plan, };
type Spot = { handle: Handle,
/**
 * The frame elements around it, innermost first.
 */
frames: Array<Handle>, };
type Plan = { "by": "press" } | { "by": "type" } | { "by": "suggest", decoys: Array<Handle>, } | { "by": "assign", value: string, } | { "by": "choose", options: Array<Handle>, } | { "by": "toggle", spots: Array<Spot>, verifiable: boolean, } | { "by": "pick", values: Array<string>, decoys: Array<Handle>, } | { "by": "slide", to: number, } | { "by": "parts", parts: Array<[Spot, string]>, } | { "by": "attach" } | { "by": "send" };
type FindOption = { tabId: number, control: Handle, value: string, decoys: Array<Handle>, };
type Offer = { option: Spot | null, exact: boolean,
/**
 * Where the value fits several options: a value for each that fits it alone.
 */
namesakes: Array<string>,
/**
 * The option is already selected, so that a press might undo it.
 */
selected: boolean,
/**
 * The option's text; without one, those of the nearest.
 */
names: Array<string>,
/**
 * The texts of the options beside it.
 */
others: Array<string>, open: boolean,
/**
 * The list takes several options at once.
 */
several: boolean,
/**
 * The list says that nothing matches.
 */
empty: boolean,
/**
 * The box that filters the list.
 */
filter: Handle | null,
/**
 * The list's pane, if it scrolls.
 */
pane: Handle | null,
/**
 * What the control shows now.
 */
shown: string,
/**
 * That is the value, or a part of it.
 */
holds: boolean,
/**
 * That is text in a box, which may only have been typed.
 */
typed: boolean,
/**
 * The list is a menu of commands, whose button need not show the choice.
 */
menu: boolean, };
type FindLogin = { tabId: number,
/**
 * An element of the form, where the page has several.
 */
near: Handle | null, };
type LoginForm = { username: Spot | null, password: Spot | null, submit: Spot | null,
/**
 * Leads to the form, on a page that shows none.
 */
opener: Spot | null,
/**
 * The page asks for a one-time code.
 */
code: boolean,
/**
 * What the page says went wrong.
 */
complaint: string | null, };
type FindDismissal = { tabId: number, target: Handle, cover: Handle,
/**
 * Pressed already, to no avail.
 */
tried: Array<Handle>, };
type Dismissal = {
/**
 * False where the cover is a part of the target's own widget.
 */
overlay: boolean,
/**
 * The control that closes or declines it, with its name.
 */
way_out: [Spot, string] | null, about: Passage, };
type Digest = { document: number, lines: Array<[number, string]>, };
type TakeScreenshot = { tabId: number, marks: boolean, fullPage: boolean, selector: string | null,
/**
 * Also send the picture at its full size, as `image/png` or `image/jpeg`.
 */
original: string | null,
/**
 * Those that the agent has typed, to be painted over where the page repeats one.
 */
passwords: Array<string>, };
type Area = { x: number, y: number, width: number, height: number, };
type ShotLayout = { area: Area, viewport: Area, marks: Array<Mark>,
/**
 * Controls in the area beyond the most that are marked.
 */
unmarked: number, };
type Mark = { target: Target, called: string, area: Area, };
type Screenshot = {
/**
 * A JPEG in base64.
 */
$image: string, $original: string | null, width: number, height: number,
/**
 * How many places were painted over.
 */
masked: number,
/**
 * The area was taller than a picture can be.
 */
cut: boolean, layout: ShotLayout, };
interface Calls {
  'look.view': { input: LookAt, output: Sight };
  'look.find': { input: FindControl, output: Finding };
  'look.option': { input: FindOption, output: Offer };
  'look.login': { input: FindLogin, output: LoginForm };
  'look.dismissal': { input: FindDismissal, output: Dismissal };
  'look.screenshot': { input: TakeScreenshot, output: Screenshot };
}
interface Judgments {
  'look.view': { input: LookAt, output: Sight };
  'look.find': { input: FindControl, output: Finding };
  'look.option': { input: FindOption, output: Offer };
  'look.login': { input: FindLogin, output: LoginForm };
  'look.dismissal': { input: FindDismissal, output: Dismissal };
  'look.digest': { input: null, output: Digest };
  'look.changes': { input: Digest, output: Passage };
  'look.layout': { input: TakeScreenshot, output: ShotLayout };
}
}
