// server/build/main.rs makes this module: a hash of the extension's files.
export const BUILD: string;
