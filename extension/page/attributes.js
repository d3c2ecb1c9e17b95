// The attributes that travel in a snapshot.

const KEPT = new Set(
  `id class role href src srcset alt title rel type name for placeholder value label lang dir target download action method
   colspan rowspan scope headers datetime content property itemprop itemtype itemscope tabindex onclick contenteditable
   autocomplete disabled readonly required multiple open hidden inert draggable accept min max list poster media
   popover popovertarget commandfor formaction formmethod`.split(/\s+/),
);
const URLS = new Set(['href', 'src', 'action', 'formaction', 'poster']);
const SECRET_FIELDS = /password|one-time-code|cc-number|cc-csc/;
const LONGEST_DATA = 500;
const MOST_SHAPES = 4;
/** A background in a smaller box is an icon. */
const SMALLEST_PICTURE = 40;
/** A path from the root with nothing to encode or resolve, as most are. Parsing it would take ten times as long. */
const PLAIN_PATH = /^\/(?![/.])(?:[\w~?=&,+-]|\/(?!\.)|\.)*$/;

/** @typedef {{ base: string, origin: string, rendered: boolean, extra: string[] }} Context */

/** A field stays secret once it has been, also after "Show password". */
export const secretFields = /** @type {WeakSet<Element>} */ (new WeakSet());

/**
 * Calls `add` for each attribute worth sending. URLs are made absolute, but for a bare fragment or a script.
 * @param {Element} element
 * @param {string} tag
 * @param {string[]} names All that it has.
 * @param {Context} context
 * @param {(name: string, value: string) => void} add
 */
export function eachAttribute(element, tag, names, context, add) {
  const value = tag === 'input' || tag === 'textarea' || tag === 'select' ? fieldValue(element) : undefined;
  if (value) add('value', value);
  if (tag === 'svg') add('#drawing', drawingOf(element));
  for (const name of names) {
    if (name === 'value' && value !== undefined) continue;
    const wanted = KEPT.has(name) || name.startsWith('aria-') || context.extra.includes(name);
    if (!wanted && !name.startsWith('data-')) continue;
    const text = element.getAttribute(name) ?? '';
    if (URLS.has(name)) add(name, absolute(element, text.trim(), context));
    else if (wanted || text.length <= LONGEST_DATA) add(name, text);
  }
}

/**
 * The address of the picture behind an element. Style sheets are consulted only for an empty box, to save time.
 * @param {Element} element
 * @param {string[]} names The attributes that it has.
 * @param {{ width: number, height: number } | null} box
 * @param {Context} context
 */
export function backgroundOf(element, names, box, context) {
  let image = names.includes('style') && /** @type {HTMLElement} */ (element).style?.backgroundImage;
  if (!image && box && Math.min(box.width, box.height) >= SMALLEST_PICTURE && !element.firstChild)
    image = getComputedStyle(element).backgroundImage;
  const address = image && /url\("(.+?)"\)/.exec(image)?.[1];
  return address && !address.startsWith('data:') ? URL.parse(address, context.base)?.href : undefined;
}

/**
 * The strokes of a simple icon as one path, from which an arrow can be told. Empty where it is made of anything else.
 * @param {Element} svg
 */
function drawingOf(svg) {
  if (svg.childElementCount > MOST_SHAPES) return '';
  let drawing = '';
  for (let shape = svg.firstElementChild; shape; shape = shape.nextElementSibling) {
    const { localName } = shape;
    if (localName === 'path') drawing += `M0 0${shape.getAttribute('d')}`;
    else if (/^poly/.test(localName)) drawing += `M${shape.getAttribute('points')}`;
    else if (localName === 'line') drawing += `M${['x1', 'y1', 'x2', 'y2'].map(shape.getAttribute, shape).join(' ')}`;
    else if (localName !== 'title') return '';
  }
  return drawing.slice(0, LONGEST_DATA);
}

/**
 * What a field holds now. A secret field's value never leaves the page.
 * @param {Element} element
 */
function fieldValue(element) {
  const { type, value, autocomplete } = /** @type {HTMLInputElement} */ (element);
  if (type === 'hidden') return '';
  // A list's box claims to be a new password only to keep autofill away.
  if (SECRET_FIELDS.test(`${type} ${element.role === 'combobox' ? '' : autocomplete}`)) secretFields.add(element);
  return value && secretFields.has(element) ? '[masked]' : value;
}

/**
 * @param {Element} element
 * @param {string} text
 * @param {Context} context
 */
function absolute(element, text, { base, origin, rendered }) {
  if (PLAIN_PATH.test(text) && base.startsWith(`${origin}/`)) return origin + text;
  if (text.startsWith('data:')) return 'data:';
  if (!text || text.startsWith('#') || /^javascript:/i.test(text)) return text;
  // The page's own resolution encodes the query in the page's charset.
  if (rendered && element instanceof HTMLAnchorElement) return element.href;
  return URL.parse(text, base)?.href ?? text;
}
