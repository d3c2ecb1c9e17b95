// Stores and component state, reached from the elements that a framework renders into. They need not be on `window`.
import { contentOf, read } from './copy.js';

const MOST_NODES = 100_000;
const MOST_COMPONENTS = 2000;
/** A row's component is there once for each row, and the list that they came from is further up. */
const MOST_OF_ONE_TYPE = 3;

/** What was found, by the name of its root. */
class Findings {
  /** @type {Record<string, any>} */
  roots = {};
  #seen = new Set();
  /** @type {Map<unknown, number>} */
  #uses = new Map();
  #components = 0;

  /** @param {unknown} value */
  isNew(value) {
    return Boolean(value) && !this.#seen.has(value) && Boolean(this.#seen.add(value));
  }

  /**
   * A second store of one kind goes under `window`, as `redux_2`.
   * @param {string} root
   * @param {unknown} store
   * @param {() => unknown} state
   */
  store(root, store, state) {
    if (!this.isNew(store)) return;
    if (root in this.roots) addAs((this.roots.window ??= {}), `${root}_2`, state());
    else this.roots[root] = state();
  }

  /**
   * @param {'react' | 'vue'} root
   * @param {unknown} type
   * @param {unknown} name
   * @param {Record<string, [string, unknown][]>} groups
   */
  component(root, type, name, groups) {
    const uses = this.#uses.get(type) ?? 0;
    if (uses >= MOST_OF_ONE_TYPE || this.#components >= MOST_COMPONENTS) return;
    const isData = (/** @type {any} */ value) => {
      const content = contentOf(value);
      return (
        typeof content === 'object' && !read(read(content, 0), '$$typeof') && this.isNew(value) && content !== null
      );
    };
    const kept = Object.entries(groups).flatMap(([group, entries]) => {
      const data = entries.filter(([key, value]) => key !== 'children' && key !== 'style' && isData(value));
      return data.length ? [[group, Object.fromEntries(data)]] : [];
    });
    if (!kept.length) return;
    this.#uses.set(type, uses + 1);
    this.#components++;
    addAs((this.roots[root] ??= {}), typeof name === 'string' && name ? name : 'Component', Object.fromEntries(kept));
  }
}

/** @type {(members: Record<string, unknown>, name: string, value: unknown) => void} */
export function addAs(members, name, value) {
  let free = name;
  for (let number = 2; free in members; number++) free = `${name}_${number}`;
  members[free] = value;
}

/** @param {Node[]} hosts An app may render into the document itself. */
export function componentRoots(hosts) {
  const findings = new Findings();
  for (const host of hosts) {
    const own = /** @type {any} */ (host);
    const container = Object.keys(own).find((key) => key.startsWith('__reactContainer$'));
    const fiber = container ? own[container]?.stateNode?.current : undefined;
    const legacy = own._reactRootContainer?._internalRoot?.current;
    if (fiber ?? legacy) walk(fiber ?? legacy, (node) => inReact(node, findings));
    if (own.__vue_app__) walk(own._vnode, (node) => inVue(node, own.__vue_app__, findings));
    const oldVue = own.__vue__?.$root;
    if (findings.isNew(oldVue)) walk(oldVue, (node) => inOldVue(node, findings));
  }
  return findings.roots;
}

/** @type {(root: unknown, visit: (node: any) => unknown[]) => void} */
function walk(root, visit) {
  const queue = [root];
  for (let next = 0; next < queue.length && next < MOST_NODES; next++) {
    try {
      for (const child of visit(queue[next])) if (child && typeof child === 'object') queue.push(child);
    } catch {
      // One odd component must not hide the rest.
    }
  }
}

/** @type {(source: any) => [string, unknown][]} */
function entriesOf(source) {
  return source && typeof source === 'object' ? Object.keys(source).map((key) => [key, read(source, key)]) : [];
}

/** @type {(value: any, findings: Findings) => void} */
function noteStore(value, findings) {
  const has = (/** @type {string} */ method) => typeof read(value, method) === 'function';
  if (has('getState') && has('dispatch')) findings.store('redux', value, () => value);
  else if (has('commit') && has('dispatch')) findings.store('vuex', value, () => value.state);
  else if (has('watchQuery')) findings.store('apollo', value, () => value);
  else if (has('install') && read(value, '_s') instanceof Map) findings.store('pinia', value, () => value.state);
  else if (has('getQueryCache')) findings.store('queries', value, () => queriesOf(value));
}

/** @param {any} client */
function queriesOf(client) {
  const entry = (/** @type {any} */ query) => [query.queryHash, query.state.data];
  return Object.fromEntries(client.getQueryCache().getAll().map(entry));
}

/** @type {(fiber: any, findings: Findings) => unknown[]} */
function inReact(fiber, findings) {
  const { type, memoizedProps: props, memoizedState: state } = fiber;
  if (type && typeof type !== 'string') {
    const provided = read(props, 'value');
    for (const value of [
      read(props, 'store'),
      read(props, 'client'),
      provided,
      read(provided, 'store'),
      read(provided, 'client'),
    ]) {
      noteStore(value, findings);
    }
    const name = type.displayName || type.name || type.render?.name || type.type?.name;
    findings.component('react', type, name, {
      state: fiber.stateNode ? entriesOf(state) : hooksOf(state),
      props: entriesOf(props),
    });
  }
  return [fiber.child, fiber.sibling];
}

/**
 * A function's state has no names, so each goes by its place among the hooks.
 * @param {any} first
 */
function hooksOf(first) {
  /** @type {[string, unknown][]} */
  const hooks = [];
  for (let hook = first, index = 0; hook && index < 200; hook = hook.next, index++) {
    const state = hook.memoizedState;
    const isMemo = !hook.queue && Array.isArray(state);
    const held = hook.queue ? state : isMemo ? state[0] : read(state, 'current');
    // A library's watcher of a query reaches all of that library, and the data is in its cache anyway.
    const isWatcher = read(read(held, 'observable') ?? held, 'subscribe') && !read(held, 'getState');
    if (!isWatcher && (hook.queue || Array.isArray(held))) hooks.push([String(index), held]);
  }
  return hooks;
}

/** @type {(node: any, app: any, findings: Findings) => unknown[]} */
function inVue(node, app, findings) {
  if (findings.isNew(app)) {
    const { provides } = app._context;
    for (const key of Reflect.ownKeys(provides)) noteStore(provides[key], findings);
  }
  const { component } = node;
  if (!component) return [node.suspense?.activeBranch, ...(Array.isArray(node.children) ? node.children : [])];
  // A store that a component uses is listed once, under its own root.
  const own = entriesOf(component.setupState).filter(([, value]) => !read(value, '$id'));
  const groups = { state: [...entriesOf(component.data), ...own], props: entriesOf(component.props) };
  findings.component('vue', component.type, component.type.name ?? component.type.__name, groups);
  return [component.subTree];
}

/** @type {(component: any, findings: Findings) => unknown[]} */
function inOldVue(component, findings) {
  for (const store of [component.$store, component.$pinia, component.$apolloProvider?.defaultClient])
    noteStore(store, findings);
  const groups = { state: entriesOf(component.$data), props: entriesOf(component.$props) };
  findings.component('vue', component.constructor, component.$options.name, groups);
  return component.$children;
}
