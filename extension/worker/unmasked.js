// The columns that the person lets through the mask. Only the side panel sets them.
import { pairing } from './pairing.js';
import { onSettingsChanged, settings } from './settings.js';

/** @type {Wire.UnmaskedColumn[]} */
let columns = [];

const load = async () => void (columns = (await settings()).unmasked);
export const unmaskedReady = load();
onSettingsChanged(load);

/**
 * The companion has no panel and no sign-ins, so it takes the person's columns from its server. No other browser may.
 * @param {Wire.Rules[]} rules
 */
export async function inheritUnmasked(rules) {
  const [{ companion }] = await Promise.all([pairing(), unmaskedReady]);
  if (companion) columns = rules.flatMap(({ unmasked }) => unmasked ?? []);
}

/**
 * What to ask the study before a judgment that gives a table's cells.
 * @param {keyof Wire.Judgments} name
 * @param {any} input
 * @returns {Wire.Passing | undefined}
 */
export function passingFor(name, input) {
  if (!columns.length) return undefined;
  if (['lists.read', 'panel.csv', 'panel.preview'].includes(name)) return { columns, list: input, facts: false };
  if (name === 'harvest.find') return { columns, list: input.query.list, facts: true };
  return undefined;
}

/**
 * @param {string | null} selector `null` for the main list
 * @returns {Wire.ListQuery}
 */
export const listAt = (selector) => ({
  selector,
  next: null,
  fields: [],
  edits: [],
  recipe: null,
  data: false,
  replies: [],
  first_release: false,
});
