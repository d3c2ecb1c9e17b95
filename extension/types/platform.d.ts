// What Chrome 140 has and TypeScript's own library lacks.
interface Uint8Array {
  toBase64(): string;
  toHex(): string;
}
interface Uint8ArrayConstructor {
  fromBase64(text: string): Uint8Array<ArrayBuffer>;
  fromHex(text: string): Uint8Array<ArrayBuffer>;
}
declare const scheduler: { postTask(work: () => unknown, options: { priority: 'background' }): Promise<unknown> };
