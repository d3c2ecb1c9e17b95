// Generated from protocol/src/pager.rs. Do not edit.
declare namespace Wire {
type Pager = { kind: PagerKind,
/**
 * Leads to the next page, or loads more. Absent on the last page.
 */
next: Control | null, previous: Control | null, first: Control | null,
/**
 * Loads earlier rows above the list.
 */
earlier: Control | null,
/**
 * Closed groups or sections of the list, whose rows are not shown.
 */
folded: Array<Handle>,
/**
 * Other controls that may lead to more rows, the likeliest first.
 */
leads: Array<Lead>,
/**
 * The place of this page among the pages, from 1.
 */
current: number | null,
/**
 * The highest page that the pager names.
 */
last: number | null,
/**
 * The worker fills this in from `next`.
 */
selector: string | null, };
type PagerKind = "link" | "button" | "more" | "scroll" | "none";
type Lead = { control: Control, way: LeadWay, basis: LeadBasis,
/**
 * What a person would call it. It is the same on each page.
 */
label: string, };
type LeadWay = "onward" | "back" | "fold";
type LeadBasis = "address" | "sequel" | "words" | "shape" | "place" | "company" | "unsafe";
type Control = { handle: Handle,
/**
 * Where it leads, if it is a link to another http(s) address or to a route in the fragment.
 */
address: Address | null, };
interface Calls {
}
interface Judgments {
}
}
