// Notice lists of public bodies in five languages, old table layouts, and article pages that have no main list.
import { ICON, times } from '../built/words.js';

/** @typedef {import('../built/words.js').Pen} Pen */
/** @typedef {keyof typeof TERMS} Tongue */

const TERMS = {
  zh: '关于|开展|年度|项目|申报|工作|通知|公示|管理|办法|建设|服务|评审|结果|基金|调整|研究|招生',
  ja: '令和|年度|募集|について|説明会|開催|申請|制度|変更|市民|講座|結果|窓口|支援|計画の',
  ko: '년도 |모집 |안내 |공고 |사업 |지원 |신청 |결과 |장학생 |변경 |교육 |운영 |선정 ',
  ru: 'о |проведении |заседания |района |суда |порядке |приёма |граждан |конкурса |итогах |изменении |работы ',
  de: 'Satzung |über |die |Änderung |Bebauungsplan |Sitzung |der |Gemeinde |Auslegung |Haushalt |zur |Wahl ',
};
/** @type {(pen: Pen, tongue: Tongue, least: number, most?: number) => string} */
const text = (pen, tongue, least, most = least) =>
  times(pen.int(least, most), () => pen.pick(TERMS[tongue].split('|'))).trim();
/** @type {(pen: Pen, tongue: Tongue, count: number) => string} */
const menu = (pen, tongue, count) => times(count, () => `<li>${pen.link(text(pen, tongue, 2), 'col')}</li>`);
/** @type {(pen: Pen, tongue: Tongue, count: number) => string} */
const dropdowns = (pen, tongue, count) =>
  times(
    count,
    () => `<li>${pen.link(text(pen, tongue, 2), 'col')}<ul class="sub">${menu(pen, tongue, pen.int(4, 10))}</ul></li>`,
  );
/** @type {(pen: Pen, tongue: Tongue) => string} */
const open = (pen, tongue) =>
  `<!doctype html><html lang="${tongue}"><head><meta charset="utf-8"><title>${text(pen, tongue, 4)}</title></head>`;
/** The month and day of the row at a place in a list, newest first. @type {(at: number) => string[]} */
const day = (at) => [11 - Math.floor(at / 5), 28 - (at % 5) * 5].map((part) => `${part}`.padStart(2, '0'));
/** @type {(pen: Pen, count: number) => string} */
const links = (pen, count) => times(count, () => `<li>${pen.link(pen.words(1, 2), 'topic')}</li>`);
/** @type {(pen: Pen, meta: string, body: string) => string} */
const story = (pen, meta, body) => `<!doctype html><html lang="${pen.language}"><head><meta charset="utf-8">
<title>${pen.words(6, 10)}</title>${meta}</head><body class="${body}">`;
const ARTICLE = '<meta property="og:type" content="article">';

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'zh-city-notices': {
    kind: 'news',
    path: '/zwgk/tzgg/index.html',
    html: (pen) => `${open(pen, 'zh')}<body>
<div class="top"><ul class="fr">${menu(pen, 'zh', 7)}</ul></div>
<div class="nav"><ul>${dropdowns(pen, 'zh', 7)}</ul></div>
<div class="w1200"><div class="dqwz">当前位置：<a href="/">首页</a> &gt; <a href="../">政务公开</a> &gt; 通知公告</div>
<div class="lm_left fl"><ul>${menu(pen, 'zh', 12)}</ul></div><div class="lm_right fr"><div class="tit">通知公告</div>
${times(
  4,
  (group) =>
    `<ul class="xxlb">${times(
      5,
      (at) => `<li truth="row">
<a href="./2025${day(group * 5)[0]}/t${pen.int(100000, 999999)}.html" target="_blank">${text(pen, 'zh', 7, 16)}</a>
<span>2025-${day(group * 5 + at).join('-')}</span></li>`,
    )}</ul><div class="xian"></div>`,
)}<div class="fy">共38页
<span>首页</span><span>上一页</span><b>1</b><a href="index_1.html">2</a><a href="index_2.html">3</a>
<a truth="next" href="index_1.html">下一页</a><a href="index_37.html">尾页</a></div></div></div><div class="yqlj">
${times(
  4,
  () =>
    `<div class="lj"><h4>${text(pen, 'zh', 2)}</h4><ul>${times(
      pen.int(18, 34),
      (at) => `<li><a href="http://bureau${at}.example/">${text(pen, 'zh', 2, 4)}局</a></li>`,
    )}</ul></div>`,
)}</div>
<div class="bottom">主办单位：${text(pen, 'zh', 5)}</div></body></html>`,
  },

  'zh-university-tables': {
    kind: 'news',
    path: '/jwc/1842/list.htm',
    html: (pen) => `${open(pen, 'zh')}<body>
<table width="1000" align="center"><tr><td>${pen.picture(1000, 130)}</td></tr><tr><td><table width="100%"><tr>
${times(10, () => `<td align="center">${pen.link(text(pen, 'zh', 2), 'jwc')}</td><td>|</td>`)}</tr></table></td></tr>
</table><table width="1000" align="center"><tr><td width="210" valign="top">${times(
      9,
      () => `<table width="100%"><tr>
<td width="20">${pen.picture(9, 9)}</td><td height="30">${pen.link(text(pen, 'zh', 2, 3), 'jwc')}</td></tr></table>`,
    )}
</td><td valign="top"><table width="100%"><tr><td>通知公告</td><td align="right"><a href="/">首页</a> 通知公告</td></tr>
</table><div id="news_w6"><table width="100%">${times(
      14,
      (at) => `<tr truth="row"><td width="12">${pen.picture(5, 5)}
</td><td><table width="100%"><tr><td align="left">${pen.link(text(pen, 'zh', 6, 15), '2025')}
${at < 2 ? pen.picture(24, 10) : ''}</td><td width="80"><div>2025-${day(at).join('-')}</div></td></tr></table></td></tr>
<tr><td colspan="2" height="1" background="/images/dot.gif"></td></tr>`,
    )}</table><ul class="paging">
<li>每页 14 记录 总共 403 记录</li><li><a href="javascript:void(0);">第一页</a><a href="javascript:void(0);">&lt;&lt;上一页</a>
<a truth="next" href="/jwc/1842/list2.htm">下一页&gt;&gt;</a><a href="/jwc/1842/list29.htm">尾页</a></li></ul></div></td>
</tr></table><table width="1000" align="center"><tr><td>版权所有 ${text(pen, 'zh', 6)}</td></tr></table></body></html>`,
  },

  'ja-town-news': {
    kind: 'news',
    path: '/shinchaku/index.html',
    rowSpan: 2,
    html: (pen) => `${open(pen, 'ja')}<body>
<div id="wrapper"><div id="header"><a href="#honbun">本文へ</a><dl><dt>文字サイズ</dt><dd><a href="#">標準</a></dd>
<dd><a href="#">拡大</a></dd></dl><ul id="gnavi">${dropdowns(pen, 'ja', 6)}</ul></div><div id="pankuzu">
<a href="/">ホーム</a> &gt; 新着情報</div><div id="honbun"><h1>新着情報一覧</h1><ul class="tab">${menu(pen, 'ja', 5)}</ul>
<dl class="news">${times(
      24,
      (at) => `<dt truth="row">2025年${day(at).join('月')}日
<span class="cat0${pen.int(1, 4)}">${text(pen, 'ja', 1)}</span></dt><dd>${
        pen.chance(0.25)
          ? `<a href="/files/${pen.int(100, 999)}.pdf">${text(pen, 'ja', 5, 10)}（PDF：${pen.int(60, 900)}KB）</a>`
          : pen.link(text(pen, 'ja', 5, 12), 'soshiki')
      }${at < 3 ? '<span class="new">NEW</span>' : ''}</dd>`,
    )}</dl>
<div class="toiawase"><h2>お問い合わせ</h2><p>${text(pen, 'ja', 8)}</p></div></div><div id="side"><h2>よく見られるページ</h2>
<ul>${times(8, () => `<li>${pen.link(text(pen, 'ja', 4, 8), 'kurashi')}</li>`)}</ul></div><ul class="banner">
${times(10, () => `<li>${pen.link(pen.picture(160, 50), 'ad')}</li>`)}</ul>
<div id="footer"><ul>${menu(pen, 'ja', 6)}</ul></div></div></body></html>`,
  },

  'ko-notice-board': {
    kind: 'table',
    path: '/board/list.do?bbsId=B0012&menuNo=2001',
    html: (pen) => `${open(pen, 'ko')}
<body><div id="wrap"><div id="header"><ul id="gnb">${dropdowns(pen, 'ko', 6)}</ul><div class="allmenu"><ul>
${dropdowns(pen, 'ko', 6)}</ul></div></div><div id="container"><div id="lnb"><ul>${menu(pen, 'ko', 8)}</ul></div>
<div id="contents"><h3>공지사항</h3><form><select><option>제목</option></select><input><button>검색</button></form>
<p>총 <b>1,284</b>건 (1/129)</p><table class="bbs_list"><caption>공지사항 목록</caption><thead><tr><th>번호</th><th>제목</th>
<th>담당부서</th><th>첨부</th><th>등록일</th><th>조회</th></tr></thead><tbody>${times(
      13,
      (at) => `
<tr truth="row"${at < 3 ? ' class="notice"' : ''}><td>${at < 3 ? '<span class="ico">공지</span>' : 1287 - at}</td>
<td class="subject"><a href="#none" onclick="goView(${9000 - at})">${text(pen, 'ko', 4, 9)}</a></td>
<td>${text(pen, 'ko', 1)}과</td><td>${pen.maybe(0.6, pen.picture(14, 14))}</td><td>2025.${day(at).join('.')}</td>
<td>${pen.int(10, 4000)}</td></tr>`,
    )}</tbody></table><div class="paging"><strong>1</strong>
${times(9, (at) => `<a href="#none" onclick="goPage(${at + 2})">${at + 2}</a>`)}
<a truth="next" href="#none" class="next" onclick="goPage(2)">다음 페이지</a><a href="#none" class="last">마지막</a></div>
<fieldset>${times(5, () => `<label><input type="radio" name="s">${text(pen, 'ko', 1)}</label>`)}</fieldset></div></div>
<div id="footer"><ul>${menu(pen, 'ko', 26)}</ul></div></div></body></html>`,
  },

  'ru-court-news': {
    kind: 'news',
    path: '/modules.php?name=press&op=1',
    html: (pen) => `${open(pen, 'ru')}<body>
<table width="100%"><tr><td colspan="3">${pen.picture(70, 80)}<b>${text(pen, 'ru', 5)}</b></td></tr><tr>
<td width="220" valign="top">${times(
      22,
      () => `
<div class="menu">${pen.link(text(pen, 'ru', 1, 3), 'info')}</div>`,
    )}</td>
<td valign="top"><div class="zagolovok">Новости</div>${times(
      10,
      (at) => `<table truth="row" width="100%"><tr>
<td class="date">${day(at).reverse().join('.')}.2025</td></tr><tr><td><b>${text(pen, 'ru', 5, 12)}</b></td></tr><tr><td>
${pen.maybe(0.4, pen.picture(120, 90))}${times(
        pen.int(1, 3),
        () => `
<p align="justify">${text(pen, 'ru', 12, 35)}.</p>`,
      )}
<a href="/modules.php?name=press&op=2&did=${900 - at}">Подробнее...</a></td></tr></table><br>`,
    )}
<font class="text">Новости 1 - 10 из 264<br>Начало | Пред. | <b>1</b> ${times(
      4,
      (at) => `<a href="?name=press&op=1&PAGEN_1=${at + 2}">${at + 2}</a> `,
    )}|
<a truth="next" href="?name=press&op=1&PAGEN_1=2">След.</a> | <a href="?name=press&op=1&PAGEN_1=27">Конец</a></font>
</td>
<td width="200" valign="top"><b>Режим работы</b><table>${times(
      5,
      (at) => `<tr><td>${['Пн', 'Вт', 'Ср', 'Чт', 'Пт'][at]}
</td><td>9:00–18:00</td></tr>`,
    )}</table>${times(7, () => `<p>${pen.link(pen.picture(180, 60), 'go')}</p>`)}</td></tr>
<tr><td colspan="3">© ${text(pen, 'ru', 5)}</td></tr></table></body></html>`,
  },

  'de-bekanntmachungen': {
    kind: 'news',
    path: '/rathaus/bekanntmachungen/',
    html: (pen) => `${open(pen, 'de')}
<body id="p214"><div class="cookie-hinweis"><p>${text(pen, 'de', 40)}</p><button>Zustimmen</button></div>
<div id="kopf"><ul id="hauptnavi">${dropdowns(pen, 'de', 6)}</ul></div><div id="buehne"><p>Sie sind hier:
<a href="/">Start</a> » <a href="/rathaus/">Rathaus</a></p><div id="links"><ul>${menu(pen, 'de', 14)}</ul></div>
<div id="inhalt"><h1>Amtliche Bekanntmachungen</h1><div class="frame frame-type-text">
<p>${text(pen, 'de', 45)}.</p></div>
${times(
  3,
  (month) => `<div class="frame frame-type-uploads">
<h2>${['November', 'Oktober', 'September'][month]} 2025</h2>
<ul class="ce-uploads">${times(
    pen.int(2, 5),
    (at) => `<li truth="row">${pen.picture(16, 16)}<div>
<a href="/fileadmin/bekanntmachung_${pen.int(100, 999)}.pdf"><span>${text(pen, 'de', 4, 12)}</span></a>
<span class="beschreibung">veröffentlicht am ${day(month * 5 + at)
      .reverse()
      .join('.')}.2025</span>
<span class="groesse">${pen.int(40, 990)} KB</span></div></li>`,
  )}</ul></div>`,
)}</div><div id="rechts">
<h3>Veranstaltungen</h3>${times(
      4,
      (at) => `<div class="termin"><span>${at + 10}.12.2025</span>
<h4>${pen.link(text(pen, 'de', 3, 5), 'termine')}</h4><p>${text(pen, 'de', 9)}</p></div>`,
    )}</div></div>
<div id="fuss"><ul>${menu(pen, 'de', 5)}</ul></div></div></body></html>`,
  },

  'story-with-comments': {
    kind: 'article',
    path: '/news/2025/04/harbour-bridge-plan-48211/',
    html: (pen) => `
${story(pen, `${ARTICLE}<script type="application/ld+json">{"@type":"NewsArticle"}</script>`, 'article-page')}
<header><nav><ul>${links(pen, 30)}</ul></nav></header><main><article><h1>${pen.words(8, 12)}</h1>
<p class="standfirst">${pen.prose()}</p><div class="byline">${pen.link(pen.person(), 'by')} ${pen.date()}</div>
${pen.picture(720, 400)}<div class="article-body">${times(
      14,
      (at) => `<div class="text-block"><p>${pen.prose(2, 3)}</p>
</div>${at % 5 === 3 ? `<aside>${pen.say.related}: ${pen.link(pen.words(8), 'news')}</aside>` : ''}`,
    )}</div></article>
<section class="related"><h2>${pen.say.related}</h2>${times(
      8,
      () => `<article class="teaser">${pen.picture(220, 124)}
<h3>${pen.link(pen.words(7, 11), 'news')}</h3><p>${pen.prose()}</p><time>${pen.date()}</time></article>`,
    )}</section>
<section id="comments"><h2>5 comments</h2>${times(
      5,
      () => `<div class="comment"><b>${pen.user()}</b>
<time>${pen.date()}</time><p>${pen.prose(1, 2)}</p><button>${pen.say.reply}</button></div>`,
    )}</section></main>
<footer><ul>${links(pen, 20)}</ul></footer></body></html>`,
  },

  'advice-listicle': {
    kind: 'article',
    path: '/living/9-habits-for-a-quiet-morning/',
    html: (pen) => `
${story(pen, ARTICLE, 'single single-post')}<div class="site-header"><ul>${links(pen, 16)}</ul></div><div class="wrap">
<article class="post"><h1>9 ${pen.words(5, 8)}</h1><p class="meta">${pen.person()} · ${pen.date()}</p>
<div class="entry-content">${times(3, () => `<p>${pen.prose(3)}</p>`)}<ol class="toc">
${times(9, (at) => `<li><a href="#h${at}">${pen.words(3, 6)}</a></li>`)}</ol>${times(
      9,
      (at) => `
<h2 id="h${at}">${at + 1}. ${pen.words(3, 6)}</h2>${pen.maybe(0.6, `<figure>${pen.picture(640, 420)}</figure>`)}
${times(pen.int(1, 4), () => `<p>${pen.prose(2, 4)}${pen.maybe(0.3, pen.link(pen.words(3), 'living'))}</p>`)}`,
    )}
<h2>${pen.words(2)}</h2><p>${pen.prose(4)}</p></div></article><div class="more-stories">${times(
      6,
      () => `
<div class="card">${pen.link(`${pen.picture(200, 130)}<span>${pen.words(5, 9)}</span>`, 'living')}</div>`,
    )}</div></div>
<div class="site-footer"><ul>${links(pen, 9)}</ul></div></body></html>`,
  },

  'post-long-sidebar': {
    kind: 'article',
    path: '/2025/02/linen-and-paper.html',
    html: (pen) => `${story(pen, '', '')}
<div id="head"><h1><a href="/">${pen.words(2)}</a></h1><ul>${links(pen, 6)}</ul></div><div id="page"><div id="left">
<div class="post"><h2>${pen.words(4, 7)}</h2><small>${pen.date()}</small><div class="entry">
${times(5, () => `<p>${pen.prose(3, 5)}</p>`)}${pen.picture(500, 330)}</div></div><div class="navigation">
« ${pen.link(pen.words(4), '2025')} | ${pen.link(pen.words(4), '2025')} »</div><form><h3>${pen.say.reply}</h3>
<input name="author"><textarea></textarea></form></div><div id="right"><h3>${pen.words(2)}</h3><ul class="popular">
${times(
  10,
  () => `<li>${pen.link(pen.picture(72, 72), '2024')}<div class="item-title">
${pen.link(pen.words(4, 8), '2024')}</div><div class="item-snippet">${pen.prose()}…</div></li>`,
)}</ul>
<h3>${pen.words(1)}</h3><ul>${times(50, () => `<li>${pen.link(pen.date(), 'archive')} (${pen.int(1, 20)})</li>`)}</ul>
<h3>${pen.words(1)}</h3><ul>${links(pen, 32)}</ul></div></div><div id="foot">© ${pen.person()}</div></body></html>`,
  },

  'results-press-release': {
    kind: 'article',
    path: '/investors/news-details/2025/default.aspx?id=731',
    html: (pen) => `
${story(pen, '<meta property="og:type" content="website">', 'PageNewsDetails')}<form id="form1"><div class="layout">
<div class="pane pane--header"><ul>${times(6, () => `<li>${pen.words(1)}<ul>${links(pen, 7)}</ul></li>`)}</ul></div>
<div class="pane pane--content"><div class="module module-details"><h1>${pen.company()} ${pen.words(7, 11)}</h1>
<span class="module_date">${pen.date()}</span>${pen.link(`${ICON} PDF`, 'files')}<div class="module_body">
<ul>${times(4, () => `<li><i>${pen.prose()}</i></li>`)}</ul><p>${pen.place()} – ${pen.prose(4)}</p>
${times(5, () => `<p>${pen.prose(3, 6)}</p>`)}<table><tr><td></td><td><b>2025</b></td><td><b>2024</b></td></tr>
${times(5, () => `<tr><td>${pen.words(2, 3)}</td><td>${pen.price()}</td><td>${pen.price()}</td></tr>`)}</table>
${times(3, () => `<p><b>${pen.words(2, 3)}</b></p><p>${pen.prose(5, 8)}</p>`)}<p>${pen.person()}<br>
<a href="mailto:press@example.com">press@example.com</a></p></div></div></div><div class="pane pane--right">
<h3>${pen.words(2)}</h3>${times(
      5,
      () => `<div class="module_item"><span class="module_date">${pen.date()}</span>
<div class="module_headline">${pen.link(pen.words(9, 15), 'investors')}</div></div>`,
    )}</div>
<div class="pane pane--footer"><ul>${links(pen, 12)}</ul></div></div></form></body></html>`,
  },
};
