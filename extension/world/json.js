/** What servers put ahead of JSON so that it cannot be run as a script. */
const GUARD = /^\s*(?:\)\]\}',?|for\s*\(;;\);|while\s*\(1\);|<!--)?\s*/;

/**
 * The object or array that a text spells, if it spells one. Long ids keep every digit, as text.
 * @param {string} text
 * @returns {object | undefined}
 */
export function parseJson(text) {
  const json = text.replace(GUARD, '');
  if (json[0] !== '{' && json[0] !== '[') return undefined;
  try {
    return JSON.parse(json.endsWith('-->') ? json.slice(0, -3) : json, /\d{16}/.test(json) ? keepDigits : undefined);
  } catch {
    return undefined;
  }
}

/** @type {(key: string, value: unknown, context?: { source?: string }) => unknown} */
function keepDigits(_key, value, context) {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;
}

/**
 * Some old libraries give arrays a `toJSON` that would turn each into a string.
 * @param {unknown} value
 */
export function toJson(value) {
  if (!('toJSON' in Array.prototype)) return JSON.stringify(value ?? null);
  return JSON.stringify(value ?? null, function (key) {
    return this[key];
  });
}
