// server/build/wasm.rs makes this module from extension-wasm/.
export function initSync(options: { module: WebAssembly.Module }): void;
export function judge(name: string, input: string, snapshot: Uint8Array, passed: string[]): string;
export function mask(message: string): string;
