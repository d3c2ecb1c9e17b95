// Turns a page's label, which is made of selectors, into the nodes and texts that the scorer reads.
import { selectAll } from 'css-select';
import { isShown, select, textOf } from './tree.js';

/** The roles that every label with `roles` was checked for. */
const COMMON_ROLES = ['title', 'price', 'date', 'author', 'description', 'brand', 'location', 'company'];

/**
 * @typedef {object} Label
 * @property {string} id
 * @property {string} site
 * @property {string} kind
 * @property {number} [weight] Its say in fitting, if not 1.
 * @property {string | null} [rows] Null: the page has no main list. Left out: it is ambiguous.
 * @property {string[]} [also] Other rows that are as right.
 * @property {string} [otherRows] On a page with no main list, the rows most like one.
 * @property {number} [rowSpan] How many sibling elements make a row.
 * @property {string | null} [next] Null: the page has no next page. Left out: not labelled.
 * @property {string} [more] A "load more" control.
 * @property {Record<string, string | null>} [roles] Where in a row each role's text is. Null: not labelled.
 */

/** @typedef {import('./tree.js').Tree} Tree */
/** @typedef {import('./tree.js').TreeNode} TreeNode */

/** @param {TreeNode[]} nodes */
const indexes = (nodes) => nodes.map((node) => node.index);

/** @type {(tree: Tree, selector: string, keep?: (node: TreeNode) => boolean) => TreeNode[]} */
function matches(tree, selector, keep = () => true) {
  const nodes = select(tree, selector).filter(keep);
  if (!nodes.length) throw new Error(`Nothing matches "${selector}".`);
  return nodes;
}

/** @type {(tree: Tree, selector: string) => TreeNode[]} */
export const rowsOf = (tree, selector) => matches(tree, selector, (node) => isShown(node) && textOf(node) !== '');

/** @param {TreeNode} node */
const addressOf = ({ attribs: { href = '' } }) => (/^https?:/.test(href) ? href.split('#')[0] : undefined);

/**
 * The labelled controls, and every other link to where they lead.
 * @param {Tree} tree
 * @param {TreeNode[]} controls
 */
export function nextPage(tree, controls) {
  const urls = [...new Set(controls.flatMap((node) => addressOf(node) ?? []))].filter((url) => url !== tree.url);
  const nodes = tree.nodes.filter((node) => controls.includes(node) || urls.includes(addressOf(node) ?? ''));
  return { nodes: indexes(nodes), urls };
}

/** @type {(node: TreeNode | null, outer: TreeNode) => boolean} */
const isInside = (node, outer) => node === outer || (node !== null && isInside(node.parent, outer));

/** @type {(tree: Tree, row: TreeNode, span: number, selector: string) => string} */
function cellOf(tree, row, span, selector) {
  const siblings = row.parent?.children.filter((node) => node.type === 'tag' && node.index >= row.index) ?? [row];
  const cellsOf = (/** @type {TreeNode} */ part) =>
    tree.marks.get(selector)?.filter((node) => isInside(node, part)) ?? selectAll(selector, part);
  return siblings.slice(0, span).flatMap(cellsOf).map(textOf).find(Boolean) ?? '';
}

/**
 * @param {Tree} tree
 * @param {Label} label
 */
export function truthOf(tree, { site, kind, weight, rows, also, otherRows, rowSpan = 1, next, more, roles }) {
  const nodes = rows ? rowsOf(tree, rows) : [];
  const cells = Object.entries(roles ?? {})
    .filter(([, cell]) => cell)
    .map(([role, cell]) => [role, nodes.map((n) => cellOf(tree, n, rowSpan, cell))]);
  return {
    site,
    kind,
    weight,
    list: rows ? 'rows' : rows === null ? 'none' : 'ambiguous',
    rows: indexes(nodes),
    rowSpan,
    also: also?.map((selector) => indexes(rowsOf(tree, selector))),
    otherRows: otherRows && indexes(rowsOf(tree, otherRows)),
    next: next && nextPage(tree, matches(tree, next)),
    more: more && indexes(matches(tree, more)),
    roles: roles && Object.fromEntries(cells),
    absent: roles && COMMON_ROLES.filter((role) => !(role in roles)),
  };
}
