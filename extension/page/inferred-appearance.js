// Fetched HTML has no styles applied. What is hidden in it, and what is a block, is inferred from
// this rendered page of the same site: from its style rules, and from its elements of the same kind.
import { BLOCK, HIDDEN, STRUCK, UNDISPLAYED, renderedAppearance } from './appearance.js';

const GONE = HIDDEN | UNDISPLAYED;
const MIXED = -1;
const NEVER_SHOWN = new Set(['head', 'title', 'meta', 'link', 'script', 'datalist', 'param', 'source', 'track', 'rp']);
const INLINE = new Set(
  `a abbr b bdi bdo big br button cite code data del dfn em font i img input ins kbd label mark nobr picture q s samp
   select small span strike strong sub sup svg textarea time tt u var wbr`.split(/\s+/),
);

/** @typedef {Map<string, Map<string, number>>} Kinds The flags, by a parent's kind and then its child's. */
/** @type {{ url: string, kinds: Kinds, hiding: string[] } | undefined} */
let model;

/** @type {(element: Element, name: string, attributes: string[]) => string} */
const kindOf = (element, name, attributes) =>
  attributes.includes('class') ? `${name}.${element.getAttribute('class')}` : name;

/** @type {(element: Element, name: string, attributes: string[]) => boolean} */
const hidesItself = (element, name, attributes) =>
  (name === 'dialog' && !attributes.includes('open')) ||
  (name === 'input' && element.getAttribute('type') === 'hidden') ||
  attributes.includes('hidden') ||
  (attributes.includes('style') &&
    /display\s*:\s*none|visibility\s*:\s*hidden/i.test(element.getAttribute('style') ?? ''));

/**
 * The selectors of the rules that hide something.
 * @param {CSSRuleList} rules
 * @returns {string[]}
 */
function hidingSelectors(rules) {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule)
      return rule.style.display === 'none' || rule.style.visibility === 'hidden' ? [rule.selectorText] : [];
    if (rule instanceof CSSImportRule) return rule.styleSheet ? hidingSelectorsOf(rule.styleSheet) : [];
    if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
    return rule instanceof CSSGroupingRule ? hidingSelectors(rule.cssRules) : [];
  });
}

/** @param {CSSStyleSheet} sheet */
function hidingSelectorsOf(sheet) {
  try {
    const applies = !sheet.disabled && matchMedia(sheet.media.mediaText).matches;
    // A rule that some element here matches, and is shown all the same, is overridden by another.
    return applies
      ? hidingSelectors(sheet.cssRules).filter((selector) => !matches(document, selector).some(isDrawn))
      : [];
  } catch {
    // A sheet of another origin cannot be read.
    return [];
  }
}

/** @param {Element} element */
const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true });

/**
 * @param {Document} source
 * @param {string} selector
 */
function matches(source, selector) {
  try {
    return [...source.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

function learn() {
  /** @type {Kinds} */
  const kinds = new Map();
  /** @type {(parent: Element, parentKind: string) => void} */
  const learnBelow = (parent, parentKind) => {
    const children = kinds.get(parentKind) ?? new Map();
    kinds.set(parentKind, children);
    for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
      const [name, attributes] = [element.localName, element.getAttributeNames()];
      const kind = kindOf(element, name, attributes);
      const known = children.get(kind);
      if (known !== MIXED && !hidesItself(element, name, attributes)) {
        const isStruck = attributes.includes('style') && element.getAttribute('style')?.includes('line-through');
        const flags = renderedAppearance(element) & ~(isStruck ? STRUCK : 0);
        if (known === undefined || (known & GONE) !== (flags & GONE))
          children.set(kind, known === undefined ? flags : MIXED);
      }
      learnBelow(element, kind);
    }
  };
  if (document.body) learnBelow(document.body, kindOf(document.body, 'body', document.body.getAttributeNames()));
  return { url: location.href, kinds, hiding: [...document.styleSheets].flatMap(hidingSelectorsOf) };
}

/** What this page shows of its site. It is learnt once, and best while a request is under way. */
export const learnt = () => (model?.url === location.href ? model : (model = learn()));

/**
 * @param {Document} source
 * @returns {import('./appearance.js').Appearance}
 */
export function inferAppearance(source) {
  const { kinds, hiding } = learnt();
  const ownSheets = [...source.querySelectorAll('style')].filter(
    (style) => /none|hidden/.test(style.textContent ?? '') && !style.closest('noscript'),
  );
  const ownHiding = ownSheets.flatMap((style) => {
    const sheet = new CSSStyleSheet({ media: style.media });
    sheet.replaceSync(style.textContent ?? '');
    return hidingSelectorsOf(sheet);
  });
  const hidden = new Set([...new Set([...hiding, ...ownHiding])].flatMap((selector) => matches(source, selector)));
  /** @type {string[]} The kinds of the elements that lead down to the latest. */
  const line = [];
  return (element, name, attributes, depth) => {
    if (hidden.has(element) || NEVER_SHOWN.has(name) || hidesItself(element, name, attributes)) return GONE;
    line[depth] = kindOf(element, name, attributes);
    const known = kinds.get(line[depth - 1])?.get(line[depth]) ?? MIXED;
    // One hidden element with no class says nothing of its kind.
    const isTelling = known !== MIXED && (!(known & GONE) || attributes.includes('class'));
    const flags = isTelling ? known : INLINE.has(name) ? 0 : BLOCK;
    // A style of its own says nothing of its kind.
    const style = attributes.includes('style') ? (element.getAttribute('style') ?? '') : '';
    return style.includes('line-through') ? flags | STRUCK : flags;
  };
}
