// Fetched HTML has no styles applied. What is hidden in it, and what is a block, is inferred from
// this rendered page of the same site: from its style rules, and from its elements of the same kind.
import { BLOCK, HIDDEN, UNDISPLAYED, renderedAppearance } from './appearance.js';

const GONE = HIDDEN | UNDISPLAYED;
const MIXED = -1;
const NEVER_SHOWN = new Set(['head', 'title', 'meta', 'link', 'script', 'datalist', 'param', 'source', 'track', 'rp']);
const INLINE = new Set(
  `a abbr b bdi bdo big br button cite code data del dfn em font i img input ins kbd label mark nobr picture q s samp
   select small span strike strong sub sup svg textarea time tt u var wbr`.split(/\s+/),
);

/** @type {{ url: string, kinds: Map<string, number>, hiding: string[] } | undefined} */
let model;

/** @param {Element} element */
function kindOf(element) {
  const parent = element.parentElement;
  return `${parent?.localName}.${parent?.getAttribute('class')}>${element.localName}.${element.getAttribute('class')}`;
}

/** @param {Element} element */
function hidesItself(element) {
  if (!element.hasAttributes()) return false;
  const isClosedDialog = element.localName === 'dialog' && !element.hasAttribute('open');
  const isHiddenInput = element.localName === 'input' && element.getAttribute('type') === 'hidden';
  const style = element.getAttribute('style') ?? '';
  return (
    isClosedDialog ||
    isHiddenInput ||
    element.hasAttribute('hidden') ||
    /display\s*:\s*none|visibility\s*:\s*hidden/i.test(style)
  );
}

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
  /** @type {Map<string, number>} */
  const kinds = new Map();
  for (const element of document.querySelectorAll('body *')) {
    if (hidesItself(element)) continue;
    const [kind, flags] = [kindOf(element), renderedAppearance(element)];
    const known = kinds.get(kind);
    if (known === undefined || (known & GONE) !== (flags & GONE)) kinds.set(kind, known === undefined ? flags : MIXED);
  }
  return { url: location.href, kinds, hiding: [...document.styleSheets].flatMap(hidingSelectorsOf) };
}

/**
 * @param {Document} source
 * @returns {(element: Element) => number}
 */
export function inferAppearance(source) {
  if (model?.url !== location.href) model = learn();
  const { kinds, hiding } = model;
  const ownSheets = [...source.querySelectorAll('style')].filter(
    (style) => /none|hidden/.test(style.textContent ?? '') && !style.closest('noscript'),
  );
  const ownHiding = ownSheets.flatMap((style) => {
    const sheet = new CSSStyleSheet({ media: style.media });
    sheet.replaceSync(style.textContent ?? '');
    return hidingSelectorsOf(sheet);
  });
  const hidden = new Set([...new Set([...hiding, ...ownHiding])].flatMap((selector) => matches(source, selector)));
  return (element) => {
    if (hidden.has(element) || NEVER_SHOWN.has(element.localName) || hidesItself(element)) return GONE;
    const known = kinds.get(kindOf(element)) ?? MIXED;
    // One hidden element with no class says nothing of its kind.
    const isTelling = known !== MIXED && (!(known & GONE) || element.hasAttribute('class'));
    return isTelling ? known : INLINE.has(element.localName) ? 0 : BLOCK;
  };
}
