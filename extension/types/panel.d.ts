// Generated from protocol/src/panel.rs. Do not edit.
declare namespace Wire {
type Clipping = { csv: string, rows: number,
/**
 * The snapshot was cut at one of its limits.
 */
cut: boolean, };
type PanelRequest = { "do": "tool", name: string, arguments: JsonValue, } | { "do": "copy", arguments: JsonValue, } | { "do": "open", path: string | null, } | { "do": "read_job", name: string, } | { "do": "delete_job", name: string, } | { "do": "run_job", name: string, fingerprint: string, since: string | null, file: string, };
type PanelAnswer = { id: string, reply: JsonValue, };
type HostGreeting = { "type": "listening", port: number, } | { "type": "failed", message: string, };
interface Calls {
  'link.answer': { input: PanelAnswer, output: null };
}
interface Judgments {
  'panel.csv': { input: ListQuery, output: Clipping };
  'panel.preview': { input: ListQuery, output: Reading };
  'panel.around': { input: Handle, output: Array<Candidate> };
}
}
