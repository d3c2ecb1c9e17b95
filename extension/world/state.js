// Copies what the page holds, for study/src/state to judge.
import { copy } from './copy.js';
import { parseJson, toJson } from './json.js';
import { keptReplies } from './replies.js';
import { findRoots } from './roots.js';

/** Enough of each root to rank its lists. */
const GLANCE = { values: 100_000, characters: 2 << 20, items: 100, keys: 10_000, ms: 2500 };
const WHOLE = { values: 1_500_000, characters: 16 << 20, items: 200_000, keys: 200_000, ms: 10_000 };
const RESULT = { values: 20_000, characters: 1 << 20, items: 2000, keys: 2000, ms: 2500 };
/** The members of these roots have nothing to do with each other. */
const SHELVES = ['window', 'embedded'];
/** Where the debugger leaves a script's result. */
const HANDED_OVER = Symbol.for('listwright result');

/** @param {typeof GLANCE} limits */
const budget = ({ ms, ...limits }) => ({ ...limits, until: Date.now() + ms });

/**
 * A glance at everything, or with `keys` all of what they lead to.
 * @param {{ keys?: string[], withReplies: boolean }} wish
 */
function holding({ keys, withReplies }) {
  const [root, ...below] = keys ?? [];
  /** @type {Record<string, unknown>} */
  const roots = {};
  for (const [name, value] of Object.entries(root === 'replies' ? {} : findRoots())) {
    if (!keys) roots[name] = SHELVES.includes(name) ? glanceAtEach(Object(value)) : copy(value, budget(GLANCE));
    // The other roots are named, for the error that a wrong path gets.
    else roots[name] = name === root ? copy(value, budget(WHOLE), { keys: below, aside: budget(GLANCE) }) : null;
  }
  const { replies, missed } = withReplies ? keptReplies() : { replies: [], missed: [] };
  const parsed = replies.flatMap(({ url, sent, json }) => {
    const value = parseJson(json);
    if (!value) missed.push(url);
    return value ? [{ url, sent: sent.toWellFormed(), json: toJson(copy(value, budget(WHOLE))) }] : [];
  });
  return { roots: toJson(roots), replies: parsed, missed };
}

/**
 * Each member gets a share of what is left, so that a tracker's huge global cannot crowd out the page's own data.
 * @param {Record<string, unknown>} members
 */
function glanceAtEach(members) {
  const left = budget({ ...GLANCE, values: 3 * GLANCE.values, characters: 3 * GLANCE.characters });
  const glance = (/** @type {[string, unknown]} */ [name, value]) => {
    const [values, characters] = [Math.max(left.values >> 2, 200), Math.max(left.characters >> 2, 2000)];
    const share = { ...left, values, characters };
    const copied = copy(value, share);
    left.values -= values - share.values;
    left.characters -= characters - share.characters;
    return [name.toWellFormed(), copied ?? undefined];
  };
  return Object.fromEntries(Object.entries(members).slice(0, GLANCE.keys).map(glance));
}

/**
 * A script may well ask for elements, which a store's copy leaves out.
 * @param {unknown} value
 * @returns {unknown}
 */
function describe(value) {
  if (value instanceof Node) return value instanceof Element ? value.outerHTML : value.textContent;
  if (value instanceof NodeList || value instanceof HTMLCollection) return [...value].map(describe);
  if (Array.isArray(value) && value[0] instanceof Node) return value.map(describe);
  return value instanceof Storage ? { ...value } : value;
}

function takeResult() {
  const value = Reflect.get(globalThis, HANDED_OVER);
  Reflect.deleteProperty(globalThis, HANDED_OVER);
  return toJson(copy(describe(value), budget(RESULT)) ?? String(value));
}

export const offerState = () => ({ holding, takeResult });
