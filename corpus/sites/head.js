// The start of a page, with what it tells search engines that it is.

/** @type {(pen: import('../built/words.js').Pen, type?: string, schema?: string) => string} */
export const head = (pen, type, schema) => `<!doctype html><html lang="${pen.language}"><head><meta charset="utf-8">
  <title>${pen.words(2, 6)} | ${pen.brand()}</title>${type ? `<meta property="og:type" content="${type}">` : ''}
  ${schema ? `<script type="application/ld+json">{"@type":"${schema}"}</script>` : ''}</head>`;
