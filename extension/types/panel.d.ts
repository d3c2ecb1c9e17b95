// Generated from protocol/src/panel.rs. Do not edit.
declare namespace Wire {
type Clipping = { csv: string, rows: number,
/**
 * The snapshot was cut at one of its limits.
 */
cut: boolean, };
interface Calls {
}
interface Judgments {
  'panel.csv': { input: string, output: Clipping };
}
}
