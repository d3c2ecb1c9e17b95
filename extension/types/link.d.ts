// Generated from protocol/src/link.rs. Do not edit.
declare namespace Wire {
type Versions = { min: number, max: number, };
type Pairing = { secret: string, port: number, ports: number, companion: boolean,
/**
 * Names the files in the folder, so that a running extension can tell when they have changed.
 */
build: string, };
type FromExtension = { "type": "hello", versions: Versions, nonce: string, keys: Array<string>, } | { "type": "proof", proof: string, profile: string, } | { "type": "unpaired" } | { "type": "offer", commitment: string, } | { "type": "reveal", public: string, } | { "type": "waiting" } | { "type": "revoke" } | { "type": "rules", rules: Rules, } | { "type": "reply", id: number, result: JsonValue, } | { "type": "failure", id: number, fault: Fault, } | { "type": "stop_run", resultId: string, } | { "type": "ask", id: string, request: PanelRequest, } | { "type": "ping" } | { "type": "unknown" };
type FromServer = { "type": "challenge", versions: Versions, nonce: string, proof: string, key: string | null, } | { "type": "share", public: string, } | { "type": "welcome", agent: Agent, } | { "type": "call", id: number, method: string, params: JsonValue, } | { "type": "pong" };
type Agent = {
/**
 * Stays the same when the connection is made again.
 */
instance: string, name: string, version: string,
/**
 * Hosts that this agent may not read, on top of what the person forbids.
 */
block: Array<string>,
/**
 * If not empty, the only hosts that this agent may read.
 */
allow: Array<string>,
/**
 * For the companion, which has no side panel: the rules of the person's own profiles.
 */
rules: Array<Rules>,
/**
 * Absent in a server that is too old to answer the side panel.
 */
starter: Starter | null, };
type Starter = "agent" | "panel";
type Rules = { paused: boolean,
/**
 * Hosts, subdomains included.
 */
blocked: Array<string>,
/**
 * If not empty, the only hosts.
 */
allowed: Array<string>,
/**
 * The one rule that widens, so only the companion takes it from a server.
 */
unmasked: Array<UnmaskedColumn>, };
type Bind = { rules: Array<Rules>, };
type Introduce = { name: string, };
type ShowRuns = { runs: Array<RunProgress>, };
type RunProgress = { resultId: string, label: string, rows: number, pages: number, total: number | null, };
interface Calls {
  'link.introduce': { input: Introduce, output: null };
  'link.runs': { input: ShowRuns, output: null };
  'link.bind': { input: Bind, output: null };
}
interface Judgments {
}
}
