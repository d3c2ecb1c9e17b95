// Prints study/src/values/cldr/table.txt from the Unicode CLDR data in Node's Intl. cldr/mod.rs describes the format.
import { LOCALES } from './locales.js';

/** In wide use, but not in CLDR's compact formats. Each is a word, its power of ten and its language. */
const MORE_SCALES = `bn 9 en, mn 6 en, Cr 7 en, lakh 5 en, lakhs 5 en, lac 5 en-in, lacs 5 en, crore 7 en, crores 7 en,
  hundred 2 en, thousands 3 en, millions 6 en, billions 9 en, 十 1 ja, 百 2 ja, 千 3 ja, 십 1 ko, 백 2 ko, tsd 3 de`;
/** The same for the words that join the parts of a date. */
const MORE_JOINERS = 'st nd rd th er º ª of on the t g 号 號 года року ngày';
/** Calendars that differ from the Gregorian only in their years, with a year in each of their eras. */
const ERAS = [
  ['th', 'buddhist', [2000]],
  ['zh-TW', 'roc', [2000]],
  ['zh', 'roc', [2000]],
  ['ja', 'japanese', [1900, 1920, 1950, 2000, 2020]],
];

/** @type {Map<string, Map<string, Set<string>>>} */
const table = new Map();

/** @type {(key: string, meaning: string, locale?: string) => void} */
function add(key, meaning, locale = '') {
  const meanings = table.get(key) ?? new Map();
  const locales = meanings.get(meaning) ?? new Set();
  if (!locales.has(locale.split('-')[0])) locales.add(locale.toLowerCase());
  table.set(key, meanings.set(meaning, locales));
}

/** @type {(phrase: string | undefined, meaning: string, locale?: string) => void} */
function addPhrase(phrase, meaning, locale) {
  const letters = phrase?.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]|\u0307/gu, '');
  if (letters && !/\p{N}/u.test(letters)) add(letters, meaning, locale);
}

/** @type {(locale: string, options: Intl.DateTimeFormatOptions) => (time: number) => Intl.DateTimeFormatPart[]} */
function formatter(locale, options) {
  const format = new Intl.DateTimeFormat(locale, { timeZone: 'UTC', calendar: 'gregory', ...options });
  return (time) => format.formatToParts(time);
}

/** @type {(parts: { type: string, value: string }[], type: string) => string | undefined} */
const part = (parts, type) => parts.find((one) => one.type === type)?.value;
/** @type {(length: number) => number[]} */
const upTo = (length) => [...Array(length).keys()];
const WIDTHS = /** @type {const} */ (['long', 'short']);

/** @param {string} locale */
function conventions(locale) {
  const decimal = part(new Intl.NumberFormat(locale).formatToParts(1.5), 'decimal')?.replace('٫', '.');
  const order = formatter(locale, {})(0).find(({ type }) => type !== 'literal')?.type;
  const { calendar } = new Intl.DateTimeFormat(locale).resolvedOptions();
  return `${decimal} ${order} ${calendar}`;
}

/** @param {string} locale */
function addMonths(locale) {
  for (const month of WIDTHS)
    for (const format of [formatter(locale, { month }), formatter(locale, { month, day: 'numeric' })])
      for (const index of upTo(12)) {
        const parts = format(Date.UTC(2001, index, 15));
        const name = part(parts, 'month');
        const prefix = parts[parts.findIndex(({ type }) => type === 'month') - 1]?.value.match(/ (\p{L}+)$/u)?.[1];
        addPhrase(name, `m${index + 1}`, locale);
        if (prefix) addPhrase(prefix + name, `m${index + 1}`, locale);
        // People often leave out the accents of a Latin name.
        if (/^\p{sc=Latin}/u.test(name ?? '') && month === 'long')
          addPhrase(name?.normalize('NFD').replace(/\p{M}/gu, ''), `m${index + 1}`, locale);
      }
}

/** @param {string} locale */
function addJoiners(locale) {
  for (const weekday of WIDTHS)
    for (const format of [
      formatter(locale, { weekday }),
      formatter(locale, { weekday, day: 'numeric', month: 'long' }),
    ])
      for (const day of upTo(7)) addPhrase(part(format(day * 864e5), 'weekday'), 'j');
  for (const dateStyle of /** @type {const} */ (['full', 'long', 'medium']))
    for (const hour of [1, 15])
      for (const { type, value } of formatter(locale, { dateStyle, timeStyle: 'short' })(hour * 36e5))
        if (type === 'literal' || type === 'era') value.split(/\s/).forEach((word) => addPhrase(word, 'j'));
}

/** @param {string} locale */
function addDayPeriods(locale) {
  /** @type {Map<string | undefined, number>} */
  const hours = new Map();
  for (const dayPeriod of [undefined, ...WIDTHS]) {
    const format = formatter(locale, { hour: 'numeric', minute: 'numeric', hourCycle: 'h12', dayPeriod });
    for (const hour of upTo(24)) {
      const name = part(format((hour + 0.5) * 36e5), 'dayPeriod');
      hours.set(name, (hours.get(name) ?? 0) | (1 << hour));
    }
  }
  for (const [name, mask] of hours) addPhrase(name, `p${mask}`, locale);
}

/** @param {string} locale */
function addScales(locale) {
  for (const compactDisplay of WIDTHS) {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay, numberingSystem: 'latn' });
    for (const power of upTo(10).map((n) => n + 3))
      for (const lead of [1, 1.5, 2, 3, 5, 10, 20]) {
        const parts = format.formatToParts(lead * 10 ** power);
        const words = parts
          .filter(({ type }) => type === 'compact')
          .map(({ value }) => value.replace(/[.\u200f]/g, ''));
        // Several words in a row multiply, so each is listed alone.
        const isAlone = words.length === 1 && /^[\p{L}\p{M}]+$/u.test(words[0]);
        if (isAlone && part(parts, 'integer') === String(Math.floor(lead)) && !part(parts, 'group'))
          addScale(words[0], power, locale);
      }
  }
}

/** @type {(word: string, power: number | string, locale: string) => void} */
const addScale = (word, power, locale) => add(`*${word.length > 2 ? word.toLowerCase() : word}`, `s${power}`, locale);

for (const locale of LOCALES) {
  const language = locale.split('-')[0];
  // Bare English is the default of most templates, and a region that puts the year first by decree has writers who
  // follow their language. Neither tells the order of a date.
  const isUnsure = locale === 'en' || (conventions(locale).includes('year') && !conventions(language).includes('year'));
  const own = isUnsure ? conventions(locale).replace(/month|year/, 'any') : conventions(locale);
  if (locale === language || language === 'en' || own !== conventions(language)) add(`@${locale.toLowerCase()}`, own);
  [addMonths, addJoiners, addDayPeriods, addScales].forEach((addFrom) => addFrom(locale));
}
for (const [locale, calendar, years] of /** @type {[string, string, number[]][]} */ (ERAS))
  for (const year of years) {
    const parts = formatter(locale, { calendar, era: 'short', year: 'numeric' })(Date.UTC(year, 6));
    addPhrase(part(parts, 'era'), `e${year - Number(part(parts, 'year'))}`);
  }
for (const index of upTo(12)) {
  const parts = formatter('fa', { calendar: 'persian', month: 'long' })(Date.UTC(2001, index + 3, 5));
  addPhrase(part(parts, 'month'), `i${index + 1}`);
}
for (const [word, power, locale] of MORE_SCALES.split(/,\s+/).map((entry) => entry.split(' ')))
  addScale(word, power, locale);
for (const word of MORE_JOINERS.split(' ')) addPhrase(word, 'j');
for (const currency of Intl.supportedValuesOf('currency')) {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency });
  add(`$${currency}`, String(format.resolvedOptions().maximumFractionDigits));
}
const zeros = Intl.supportedValuesOf('numberingSystem').map((numberingSystem) =>
  new Intl.NumberFormat('en', { numberingSystem }).format(0),
);
add('0', zeros.filter((zero) => /^\p{Nd}$/u.test(zero) && zero.length === 1).join(''));
add('#', `Made by scripts/cldr/table.js from Unicode CLDR ${process.versions.cldr}, under the Unicode License v3.`);

const lines = [...table].map(([key, meanings]) => {
  const written = [...meanings].map(([meaning, locales]) => [meaning, ...locales].filter(Boolean).join(':'));
  return Buffer.from(`${key}\t${written.join(' ')}\n`);
});
process.stdout.write(Buffer.concat(lines.sort(Buffer.compare)));
