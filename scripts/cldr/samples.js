// Prints study/src/values/cldr/samples.txt: seeded columns as Intl writes them in each locale, with their values.
// A line is a locale, a type, and then `text=value` for each cell, all set apart by tabs.
import { LOCALES } from './locales.js';

let seed = 7;
/** @type {(below: number) => number} */
const random = (below) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * below);
/** @type {<T>(options: T[]) => T} */
const pick = (options) => options[random(options.length)];
const signed = () => pick([1, 1, -1]);

/** @type {(locale: string, type: string, options: Intl.NumberFormatOptions, make: () => number) => string[]} */
function numbers(locale, type, options, make) {
  const format = new Intl.NumberFormat(locale, options);
  return [locale, type, ...[make(), make(), make()].map((value) => `${format.format(value)}=${value}`)];
}

/** @type {(locale: string, options: Intl.DateTimeFormatOptions) => string[]} */
function dates(locale, options) {
  const format = new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options });
  const cell = () => {
    const moment = new Date(Date.UTC(2001, 0, random(12000), 0, random(1440)));
    return `${format.format(moment)}=${moment.toISOString().slice(0, options.timeStyle || options.hour ? 19 : 10)}`;
  };
  return [locale, 'date', cell(), cell()];
}

for (const locale of LOCALES) {
  const currency = pick(['USD', 'EUR', 'GBP', 'CHF', 'BRL', 'INR']);
  const compactDisplay = pick(/** @type {const} */ (['long', 'short']).slice());
  const columns = [
    numbers(locale, 'number', {}, () => (1 + random(99_999)) * signed()),
    numbers(locale, 'number', {}, () => (1 + random(1e9)) / pick([10, 100, 1000])),
    numbers(locale, 'number', { notation: 'compact', compactDisplay }, () => (11 + random(88)) * 10 ** (3 + random(7))),
    numbers(
      locale,
      'money',
      { style: 'currency', currency, currencySign: 'accounting' },
      () => ((1 + random(1e6)) * signed()) / 100,
    ),
    dates(locale, { dateStyle: 'short' }),
    dates(locale, { dateStyle: pick(['medium', 'long', 'full']), timeStyle: 'short' }),
    dates(locale, {
      year: 'numeric',
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: 'numeric',
      hour12: true,
    }),
  ];
  for (const column of columns) console.log(column.join('\t'));
}
