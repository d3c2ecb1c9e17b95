// Generated from protocol/src/address.rs. Do not edit.
declare namespace Wire {
type Address = { $whole: string };
interface Calls {
}
interface Judgments {
}
}
