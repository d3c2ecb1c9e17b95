// Generated from protocol/src/mask.rs. Do not edit.
declare namespace Wire {
type UnmaskedColumn = {
/**
 * Without subdomains, but for `www`.
 */
host: string,
/**
 * The page's own name for it, never a field's.
 */
column: string, };
type Passing = { columns: Array<UnmaskedColumn>, list: ListQuery | null, facts: boolean, };
type DrawnSecrets = {
/**
 * Each frame that is shown, the top one first.
 */
drawn: Array<DrawnFrame>,
/**
 * The snapshot was cut, so there may be more.
 */
cut: boolean, };
type DrawnFrame = { id: number,
/**
 * The frame elements around it, innermost first.
 */
around: Array<Handle>, secrets: Array<DrawnSecret>, };
type DrawnSecret = { holder: Handle,
/**
 * A piece of the holder's own text. Without one, its whole box is secret.
 */
part: string | null, };
interface Calls {
}
interface Judgments {
  'mask.passed': { input: Passing, output: Array<string> };
  'mask.drawn': { input: Array<string>, output: DrawnSecrets };
}
}
