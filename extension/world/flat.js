// Some frameworks embed their data as one flat array, in which objects and lists hold the indexes of their members.
// Read as it stands, it gives numbers for values, and parts a secret from the name that would mask it.

/** @type {(value: unknown) => value is Record<string, unknown>} */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * The tree that a flat array spells. Any other value comes back as it is.
 * @param {object} value
 */
export function unflattened(value) {
  if (!Array.isArray(value) || !isFlat(value)) return value;
  /** @type {Map<unknown, unknown>} */
  const built = new Map();
  /** @type {(index: any) => unknown} */
  const at = (index) => {
    if (built.has(index)) return built.get(index);
    const own = value[index] ?? null;
    if (typeof own !== 'object' || own === null) return own;
    if (Array.isArray(own) && typeof own[0] === 'string') {
      // A tag, such as Ref, Date or Set, and what it wraps.
      built.set(index, null);
      const wrapped = own.slice(1).map((member) => (typeof member === 'number' ? at(member) : member));
      return built.set(index, wrapped.length === 1 ? wrapped[0] : wrapped).get(index);
    }
    const copy = Array.isArray(own) ? [] : Object.create(null);
    built.set(index, copy);
    for (const [key, member] of Object.entries(own)) copy[key] = at(member);
    return copy;
  };
  return at(0);
}

/** @param {unknown[]} entries */
function isFlat(entries) {
  const isIndex = (/** @type {any} */ member) => Number.isInteger(member) && member < entries.length;
  const records = entries.filter(isRecord);
  return (
    typeof entries[0] === 'object' &&
    records.length > 0 &&
    entries.some((entry) => typeof entry === 'string') &&
    records.every((record) => Object.values(record).every(isIndex))
  );
}
