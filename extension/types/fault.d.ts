// Generated from protocol/src/fault.rs. Do not edit.
declare namespace Wire {
type Fault = { code: Code,
/**
 * What happened, and the call or step that fixes it.
 */
message: string, };
type Code = "no_browser" | "not_paired" | "version_mismatch" | "tab_gone" | "tab_busy" | "restricted" | "no_match" | "no_list" | "no_result" | "ambiguous" | "bad_argument" | "bad_url" | "dialog_open" | "too_large" | "not_allowed" | "stale_ref" | "not_usable" | "cannot_paint" | "login" | "challenge" | "http_error" | "navigating" | "disconnected" | "timeout" | "file_exists" | "storage" | "internal";
interface Calls {
}
interface Judgments {
}
}
