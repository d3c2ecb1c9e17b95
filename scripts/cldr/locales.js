// The languages whose numbers and dates are read, and the regions in which they may be written differently.

export const LANGUAGES =
  `af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr gl he hi hr hu hy id is it ja ka
  kk ko lt lv mk ms nb nl nn no pl pt ro ru sk sl sq sr sv ta th tr uk ur uz vi zh`.split(/\s+/);

export const REGIONAL = `ar-DZ ar-EG ar-IQ ar-LB ar-MA ar-SA ar-SY ar-TN de-AT de-CH de-LI en-AE en-AU en-CA en-GB en-HK
  en-IE en-IN en-KE en-MY en-NG en-NZ en-PK en-SG en-US en-ZA es-419 es-AR es-CL es-CO es-DO es-GT es-HN es-MX es-NI
  es-PA es-PE es-PR es-SV es-US fr-CA fr-CH it-CH nl-BE pt-PT sr-Latn zh-Hant zh-HK zh-TW`.split(/\s+/);

export const LOCALES = [...LANGUAGES, ...REGIONAL];
