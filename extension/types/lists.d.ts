// Generated from protocol/src/lists.rs. Do not edit.
declare namespace Wire {
type StudyPage = { tabId: number, };
type Survey = { lists: Array<Candidate>, pager: Pager, stated: number | null, wall: Wall | null,
/**
 * The snapshot was cut at one of its limits.
 */
cut: boolean, };
type Candidate = {
/**
 * The element that holds every row. Reading it as a `selector` gives this list.
 */
container: Handle,
/**
 * The worker fills this in from `container`.
 */
selector: string, rows: number, columns: Array<string>,
/**
 * The first rows.
 */
sample: Array<Array<string>>, furniture: boolean,
/**
 * A few words on why it is ranked or flagged as it is.
 */
evidence: string, };
type OtherList = { container: Handle,
/**
 * The worker fills this in from `container`.
 */
selector: string, rows: number, evidence: string, };
type ListQuery = {
/**
 * The container or its rows.
 */
selector: string | null,
/**
 * The pager, or its control for the next page.
 */
next: string | null, fields: Array<Field>,
/**
 * The columns that they name come first, in this order. Unlike `fields`, they leave the other columns in.
 */
edits: Array<ColumnEdit>,
/**
 * From an earlier reading. With it, only that same list is read, into the same columns.
 */
recipe: Recipe | null,
/**
 * Add the further fields of the JSON record behind each row.
 */
data: boolean,
/**
 * For `data`, the worker fills these in: the replies that the page has fetched, oldest first and not yet masked.
 */
replies: Array<string>,
/**
 * Give the columns that the first release gave. The jobs that it stored lack this field.
 */
first_release: boolean, };
type Recipe = { $text: string, };
type Field = { name: string, description: string | null, kind: Kind | null, selector: string | null, };
type ColumnEdit = { name: string,
/**
 * The name that the column would have had, if that is another.
 */
from: string | null,
/**
 * CSS in the row, for a column that is added.
 */
selector: string | null, type: Kind | null, drop: boolean, };
type Kind = "text" | "number" | "money" | "date" | "url" | "boolean";
type Reading = {
/**
 * Absent where the page does not hold the list.
 */
list: List | null,
/**
 * Where the study chose: the close seconds of the list, or with no list the best candidates that it rejected.
 */
others: Array<OtherList>,
/**
 * There is no list, and much of the page is a canvas with no rows for screen readers.
 */
painted: boolean, pager: Pager,
/**
 * The number of rows that the page claims for the whole list.
 */
stated: number | null,
/**
 * What it claims where it gives no exact number, as in "1,000+ results".
 */
more_than: number | null,
/**
 * What it claims where it gives an estimate, as in "about 48,000 results".
 */
about: number | null,
/**
 * How many rows its JSON-LD gives the list.
 */
listed: number | null,
/**
 * The place of its first row in the whole list, as in "Showing 11–20 of 30".
 */
first_row: number | null,
/**
 * Its notice that only part of the list can be shown.
 */
cap: Cap | null, remarks: Array<Remark>,
/**
 * An A–Z index, of which the rows are one entry.
 */
index: Index | null, template: Template,
/**
 * The height that is kept free below the last row, as a virtual list does for the rows that it has not drawn.
 */
room_below: number,
/**
 * The page has no list, and little but a link to a login.
 */
offers_login: boolean,
/**
 * A frame that is larger than the list shows nothing.
 */
blank_frame: boolean,
/**
 * What stands in the list's place, or in the way of the rest of it.
 */
wall: Wall | null,
/**
 * The page shows that rows are on their way: a spinner, `aria-busy`, "Loading", placeholder rows.
 */
busy: boolean,
/**
 * The page says that there are no rows, or no more of them.
 */
ended: boolean,
/**
 * The page shows an error in the list's place or at its end, whatever its status.
 */
trouble: boolean,
/**
 * The snapshot was cut at one of its limits.
 */
cut: boolean,
/**
 * A row had more values or columns than are read.
 */
clipped: boolean,
/**
 * A frame was left out because it is off limits.
 */
withheld: boolean,
/**
 * The `lang` that applies to the list.
 */
language: string | null, };
type Cap = { notice: string,
/**
 * How many rows it says can be shown.
 */
rows: number | null, };
type Remark = { text: string,
/**
 * It stands below the rows with no more than a pager between, or there are no rows.
 */
is_near: boolean, };
type Index = { entries: Array<IndexEntry>,
/**
 * The label of the entry that the rows are filed under.
 */
current: string | null,
/**
 * The index itself marks that entry. Otherwise only the rows' initials point to it.
 */
is_marked: boolean, };
type IndexEntry = { label: string,
/**
 * Absent for the entry that is shown, and for one with no rows.
 */
control: Control | null, };
type Template = {
/**
 * The first texts of the page, outside the rows.
 */
head: Array<number>,
/**
 * The last links of the page, after the rows.
 */
foot: Array<number>,
/**
 * The path to the rows' parent. With no list, the paths to the elements that are empty.
 */
containers: Array<number>, };
type List = { recipe: Recipe, container: Handle, columns: Array<Column>,
/**
 * In display order.
 */
rows: Array<Row>,
/**
 * The keys of the columns that `fields` left out. They still tell rows apart.
 */
other_keys: Array<string>,
/**
 * The names of the fields that matched nothing.
 */
unmatched: Array<string>,
/**
 * The page was fetched, and has text that its script may replace.
 */
has_stand_in: boolean, };
type Column = {
/**
 * The same in every reading under one recipe, also for a column that the first page lacked.
 */
key: string, name: string, kind: Kind, };
type Row = {
/**
 * One for each column, masked; empty where the row has no such field.
 */
cells: Array<string>,
/**
 * One for each of the list's `other_keys`.
 */
other_cells?: Array<string>,
/**
 * The row's own link.
 */
link?: Address | null,
/**
 * The row's first element.
 */
handle: Handle,
/**
 * The row's place in the whole list, where the page declares it (`aria-rowindex`, `aria-posinset`).
 */
index?: number | null,
/**
 * The edges of the row's box, in its frame's page coordinates.
 */
top: number, bottom: number,
/**
 * The control that opens the row, if it is collapsed and the control is safe to press.
 */
opener?: Handle | null, };
type Wall = "login" | "challenge";
interface Calls {
  'lists.study': { input: StudyPage, output: Survey };
}
interface Judgments {
  'lists.survey': { input: null, output: Survey };
  'lists.read': { input: ListQuery, output: Reading };
}
}
