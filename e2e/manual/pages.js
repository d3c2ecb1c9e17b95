// The manual's pages, taken apart.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FENCE = /^```(\w*)\n(.*?)^```$/gms;

export function readPage(name) {
  const text = readFileSync(join(ROOT, name), 'utf8');
  const prose = text.replace(FENCE, '');
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
  return {
    name,
    anchors: [...prose.matchAll(/^#+ (.+)/gm)].map(([, heading]) => anchorOf(heading)),
    links: [...prose.replace(/`[^`]*`/g, '').matchAll(/(?<=\]\(|src=")(?!https?:)[^)"]+/g)].map(([link]) => link),
    code: (...languages) =>
      [...text.matchAll(FENCE)].filter(([, language]) => languages.includes(language)).map(([, , body]) => body),
  };
}

const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
export const PAGES = ['README.md', ...docs.map((name) => `docs/${name}`)].map(readPage);

/** Each `$ command` of a page's console blocks, with the output below it. */
export const sessionOf = (page) =>
  page
    .code('console')
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((step) => ({ command: step.slice(0, step.indexOf('\n')), output: step.slice(step.indexOf('\n') + 1) }));
