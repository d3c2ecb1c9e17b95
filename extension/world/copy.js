// A bounded copy of a page's values, as JSON can hold them. Cycles, getters that throw and proxies do no harm.
// Where it stops it leaves "[cut]", or "[cut 380]" for the rest of a list or an object; study/src/state reads those.

const CUT = '[cut]';
const CIRCULAR = '[circular]';
const DEEPEST = 40;
/** How far an object that was already copied is followed again. In a graph, every way leads everywhere. */
const DEEPEST_REPEAT = 3;
const LONGEST_TEXT = 1 << 20;

/**
 * @typedef {object} Budget What a copy may still spend.
 * @property {number} values
 * @property {number} characters
 * @property {number} items The most of any one list.
 * @property {number} keys The most of any one object.
 * @property {number} until A time by `Date.now()`.
 */

/**
 * @typedef {object} Task An object that waits to be copied into `holder[key]`.
 * @property {any} source
 * @property {any} holder
 * @property {string | number} key
 * @property {Task | undefined} parent
 * @property {number} depth
 * @property {number} repeats
 */

/**
 * Copies breadth first, so that one huge branch cannot starve the others.
 * @param {unknown} value
 * @param {Budget} budget
 * @param {{ keys: string[], aside: Budget }} [focus] What these keys lead to gets `budget`, and the rest gets `aside`.
 */
export function copy(value, budget, focus) {
  const top = { value: /** @type {unknown} */ (null) };
  const seen = new Set();
  /** @type {Task[]} */
  let queue = [];
  /** @type {Task[]} */
  const others = [];
  place(value, top, 'value', undefined, queue, budget);
  for (const key of focus?.keys ?? []) {
    const [task] = queue;
    if (queue.length !== 1) break;
    queue = [];
    expand(task, queue, budget, seen);
    const next = queue.find((child) => String(child.key) === key);
    if (!next) break;
    for (const child of queue) if (child !== next) others.push(child);
    queue = [next];
  }
  drain(queue, budget, seen);
  if (focus) drain(others, focus.aside, seen);
  return top.value;
}

/** @type {(queue: Task[], budget: Budget, seen: Set<object>) => void} */
function drain(queue, budget, seen) {
  for (let next = 0; next < queue.length && budget.values > 0 && budget.characters > 0; next++) {
    if (next % 256 === 255 && Date.now() > budget.until) return;
    expand(queue[next], queue, budget, seen);
  }
}

/**
 * Copies a single value at once. An object joins the queue, and is marked as cut until its turn.
 * @type {(value: unknown, holder: any, key: string | number, parent: Task | undefined, queue: Task[], budget: Budget) => void}
 */
function place(value, holder, key, parent, queue, budget) {
  budget.values--;
  const source = contentOf(value);
  if (typeof source === 'string') {
    const room = Math.max(Math.min(LONGEST_TEXT, budget.characters), 1000);
    // The cut falls between words, since half a secret has no shape to be known by.
    const text = source.length > room ? source.slice(0, source.lastIndexOf(' ', room) + 1) + CUT : source;
    budget.characters -= text.length;
    holder[key] = text.toWellFormed();
  } else if (typeof source !== 'object' || source === null) {
    if (source !== undefined) holder[key] = source;
  } else {
    holder[key] = CUT;
    const depth = (parent?.depth ?? 0) + 1;
    if (depth <= DEEPEST) queue.push({ source, holder, key, parent, depth, repeats: parent?.repeats ?? 0 });
  }
}

/** @type {(task: Task, queue: Task[], budget: Budget, seen: Set<object>) => void} */
function expand(task, queue, budget, seen) {
  const { source, holder, key } = task;
  if (seen.has(source) && (++task.repeats > DEEPEST_REPEAT || isAncestor(source, task.parent))) {
    holder[key] = CIRCULAR;
    return;
  }
  seen.add(source);
  try {
    holder[key] = Array.isArray(source) ? copyItems(task, queue, budget) : copyMembers(task, queue, budget);
  } catch {
    // A proxy that refuses to be listed stays marked as cut.
  }
}

/** @type {(task: Task, queue: Task[], budget: Budget) => unknown[]} */
function copyItems(task, queue, budget) {
  const { length } = task.source;
  const items = new Array(Math.max(0, Math.min(length, budget.items, budget.values))).fill(null);
  for (let index = 0; index < items.length; index++) place(read(task.source, index), items, index, task, queue, budget);
  if (items.length < length) items.push(`[cut ${length - items.length}]`);
  return items;
}

/** @type {(task: Task, queue: Task[], budget: Budget) => object} */
function copyMembers(task, queue, budget) {
  const { source } = task;
  const isMap = kindOf(source) === 'Map';
  const keys = isMap ? [...source.keys()] : Object.keys(source);
  const members = Object.create(null);
  for (const key of keys.slice(0, budget.keys)) {
    const name = (typeof key === 'object' ? `#${budget.values}` : String(key)).toWellFormed();
    budget.characters -= name.length;
    place(isMap ? source.get(key) : read(source, key), members, name, task, queue, budget);
  }
  if (keys.length > budget.keys) members[`[cut ${keys.length - budget.keys}]`] = null;
  return members;
}

/** @type {(source: object, task: Task | undefined) => boolean} */
function isAncestor(source, task) {
  return task !== undefined && (task.source === source || isAncestor(source, task.parent));
}

/**
 * A property, or nothing where its getter throws.
 * @type {(source: any, key: PropertyKey) => any}
 */
export function read(source, key) {
  try {
    return source?.[key];
  } catch {
    return undefined;
  }
}

/** @param {unknown} value */
function kindOf(value) {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/**
 * The data in a value: out of its store, ref or wrapper. Nothing for code, elements and a framework's own machinery.
 * @param {any} value
 * @returns {unknown}
 */
export function contentOf(value) {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'symbol') return undefined;
  if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return value;
  try {
    if (typeof value.getState === 'function' && typeof value.subscribe === 'function') return dataIn(value.getState());
    if (typeof value.cache?.extract === 'function') return dataIn(value.cache.extract());
    return dataIn(value.__v_isRef === true ? value.value : value);
  } catch {
    return undefined;
  }
}

/** @param {any} value */
function dataIn(value) {
  if (typeof value !== 'object' || value === null) {
    return ['function', 'symbol', 'bigint'].includes(typeof value) ? undefined : value;
  }
  // Reading through a reactive proxy would make one for every row.
  const raw = value.__v_raw ?? value;
  if (Array.isArray(raw)) return raw;
  if (raw.$$typeof || raw.__v_isVNode || raw._isVue || raw.$el || 'stateNode' in raw || 'subTree' in raw)
    return undefined;
  const kind = kindOf(raw);
  if (kind === 'Map') return raw;
  if (kind === 'Set') return [...raw];
  if (raw instanceof Error) return String(raw);
  if (typeof raw.toJSON === 'function') {
    const json = raw.toJSON();
    return typeof json === 'bigint' ? String(json) : json;
  }
  return kind === 'Object' ? raw : undefined;
}
