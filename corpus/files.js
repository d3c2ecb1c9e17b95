// The corpus's files.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Writes a file in one step, so that a scorer that runs meanwhile never reads half of it.
 * @param {string} folder
 * @param {string} name
 * @param {string | Buffer} content
 */
export function publish(folder, name, content) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.part`), content);
  renameSync(join(folder, `${name}.part`), join(folder, name));
}

/** @param {string} path A file with one JSON value on each line. */
export const readLines = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
