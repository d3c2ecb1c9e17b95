// Seeded choices, and made-up text in several languages.

/** @param {string} text */
const split = (text) => text.split('|');

/** Each language's filler words, then its captions in the order of CAPTIONS. */
const LANGUAGES = {
  en: [
    'garden|window|river|copper|winter|market|quiet|report|bridge|linen|morning|engine|small|harbour|with|the|for|of|new|repair|paper|light|plan|and',
    'Next|Previous|First|Last|Load more|Older posts|Page # of #|#–# of #|Related|Search|by|Add to cart|Reply|Name|Date|Price|Status|Author|Location|Read more|Filters|Reviews|Company',
    'en-US|USD',
  ],
  de: [
    'Garten|Fenster|Fluss|Kupfer|Winter|Markt|ruhig|Bericht|Brücke|Leinen|Morgen|Motor|klein|Hafen|mit|der|für|und|neue|Reparatur|Papier|Licht',
    'Weiter|Zurück|Erste|Letzte|Mehr laden|Ältere Beiträge|Seite # von #|#–# von #|Ähnliches|Suchen|von|In den Warenkorb|Antworten|Name|Datum|Preis|Status|Autor|Ort|Weiterlesen|Filter|Bewertungen|Firma',
    'de-DE|EUR',
  ],
  fr: [
    'jardin|fenêtre|rivière|cuivre|hiver|marché|calme|rapport|pont|lin|matin|moteur|petit|port|avec|le|pour|de|nouveau|papier|lumière|et',
    'Suivant|Précédent|Première|Dernière|Voir plus|Articles plus anciens|Page # sur #|#–# sur #|À lire aussi|Rechercher|par|Ajouter au panier|Répondre|Nom|Date|Prix|État|Auteur|Lieu|Lire la suite|Filtres|Avis|Entreprise',
    'fr-FR|EUR',
  ],
  es: [
    'jardín|ventana|río|cobre|invierno|mercado|tranquilo|informe|puente|lino|mañana|motor|pequeño|puerto|con|el|para|de|nuevo|papel|luz|y',
    'Siguiente|Anterior|Primera|Última|Cargar más|Entradas antiguas|Página # de #|#–# de #|Relacionados|Buscar|por|Añadir al carrito|Responder|Nombre|Fecha|Precio|Estado|Autor|Lugar|Leer más|Filtros|Opiniones|Empresa',
    'es-ES|EUR',
  ],
  ru: [
    'сад|окно|река|медь|зима|рынок|тихий|отчёт|мост|лён|утро|мотор|малый|порт|с|для|на|и|новый|ремонт|бумага|свет',
    'Далее|Назад|Первая|Последняя|Показать ещё|Старые записи|Страница # из #|#–# из #|Похожие|Найти|автор|В корзину|Ответить|Название|Дата|Цена|Статус|Автор|Город|Подробнее|Фильтры|Отзывы|Компания',
    'ru-RU|RUB',
  ],
  ja: [
    '庭の|窓|川と|銅|冬の|市場|静かな|報告|橋を|麻|朝に|機械|小さな|港|新しい|修理|紙の|光|計画',
    '次へ|前へ|最初|最後|もっと見る|過去の投稿|# / # ページ|#〜#件 / #件|関連記事|検索|投稿者|カートに入れる|返信|名前|日付|価格|状態|著者|場所|続きを読む|絞り込み|レビュー|会社',
    'ja-JP|JPY',
  ],
  ar: [
    'حديقة|نافذة|نهر|نحاس|شتاء|سوق|هادئ|تقرير|جسر|كتان|صباح|محرك|صغير|ميناء|مع|في|من|جديد|ورق|ضوء',
    'التالي|السابق|الأولى|الأخيرة|تحميل المزيد|مشاركات أقدم|صفحة # من #|#–# من #|ذات صلة|بحث|بقلم|أضف إلى السلة|رد|الاسم|التاريخ|السعر|الحالة|الكاتب|الموقع|اقرأ المزيد|تصفية|التقييمات|الشركة',
    'ar-AE|AED',
  ],
  // The study knows no Welsh, so these pages must be judged by their shape alone.
  cy: [
    'gardd|ffenestr|afon|copr|gaeaf|marchnad|tawel|adroddiad|pont|lliain|bore|peiriant|bach|harbwr|gyda|yr|ar|newydd|papur|golau',
    'Nesaf|Blaenorol|Cyntaf|Olaf|Llwytho mwy|Cofnodion hŷn|Tudalen # o #|#–# o #|Cysylltiedig|Chwilio|gan|I’r fasged|Ateb|Enw|Dyddiad|Pris|Statws|Awdur|Lleoliad|Darllen mwy|Hidlo|Adolygiadau|Cwmni',
    'cy-GB|GBP',
  ],
};
const CAPTIONS = split(
  'next|previous|first|last|more|older|pageOf|range|related|search|by|buy|reply|name|date|price|status|author|location|readOn|filters|reviews|company',
);
const GIVEN = split('Ana|Bo|Chidi|Dara|Emil|Farah|Goran|Hana|Ivo|Jun|Kira|Luis|Mina|Noor');
const FAMILY = split('Adler|Brandt|Costa|Dubois|Eze|Fujii|Garcia|Holm|Ilic|Jansen|Khan|Lind');
const PLACES = split('Leeds, UK|Austin, TX|Lyon|Hamburg|Porto|Osaka|Remote|Denver, CO|Graz|Toronto, ON|Valencia');
const BRANDS = split('Norvik|Altamira|Kestrel|Oakhaus|Brio|Tessaly|Morrow|Vantor');

/**
 * What a page's parts are written with. The same seed gives the same page.
 * @param {number} seed
 */
export function penOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
  /** @type {(least: number, most: number) => number} */
  const int = (least, most) => least + Math.floor(random() * (most - least + 1));
  /** @type {<T>(choices: T[]) => T} */
  const pick = (choices) => choices[int(0, choices.length - 1)];
  /** @type {(chance: number, html: string) => string} */
  const maybe = (chance, html) => (random() < chance ? html : '');
  const language = pick(['en', 'en', 'en', 'en', 'en', ...Object.keys(LANGUAGES)]);
  const [fillers, captions, [locale, currency]] = LANGUAGES[language].map(split);
  /** @type {(least: number, most?: number) => string} */
  const words = (least, most = least) =>
    Array.from({ length: int(least, most) }, () => pick(fillers))
      .join(language === 'ja' ? '' : ' ')
      .replace(/^./, (letter) => letter.toUpperCase());
  const dateStyle = pick(/** @type {const} */ (['short', 'medium', 'long']));
  return {
    int,
    pick,
    maybe,
    words,
    language,
    chance: (/** @type {number} */ chance) => random() < chance,
    say: Object.fromEntries(CAPTIONS.map((name, at) => [name, captions[at]])),
    prose: (least = 1, most = least) => times(int(least, most), () => `${words(7, 18)}. `),
    person: () => `${pick(GIVEN)} ${pick(FAMILY)}`,
    user: () => `${pick(GIVEN).toLowerCase()}${pick(['_', '', '.'])}${pick(FAMILY).toLowerCase()}`,
    place: () => pick(PLACES),
    brand: () => pick(BRANDS),
    company: () => `${pick([...FAMILY, ...BRANDS])} ${pick(['Ltd', 'GmbH', 'Inc.', 'Group', 'Labs'])}`,
    price: () => (int(300, 40000) / 100).toLocaleString(locale, { style: 'currency', currency }),
    date: () => new Date(Date.UTC(2025, 0, int(1, 500))).toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' }),
    link: (/** @type {string} */ html, folder = 'item') => `<a href="/${folder}/${int(100, 99999)}">${html}</a>`,
    picture: (/** @type {number} */ width, /** @type {number} */ height) =>
      `<img src="/media/${int(1, 9999)}.jpg" alt="" style="width:${width}px;height:${height}px;display:inline-block">`,
  };
}

/** @typedef {ReturnType<typeof penOf>} Pen */
/** @typedef {{ kind: string, path: string, rowSpan?: number, html: (pen: Pen) => string }} Site A whole page. */

/** @type {(count: number, part: (at: number) => string) => string} */
export const times = (count, part) => Array.from({ length: count }, (_, at) => part(at)).join('');

export const ICON = '<svg width="16" height="16" viewBox="0 0 16 16"><path d="M4 2l8 6-8 6z"/></svg>';
