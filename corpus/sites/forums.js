// Whole pages of forums and question sites, old and new: board indexes, topic lists and threads.
import { ICON, times } from '../built/words.js';

/** @typedef {import('../built/words.js').Pen} Pen */
/** @type {(p: Pen, count: number, name?: string) => string} */
const links = (p, count, name = '') =>
  `<ul class="${name}">${times(count, () => `<li>${p.link(p.words(1, 2), 'go')}</li>`)}</ul>`;
/** @type {(p: Pen) => string} */
const member = (p) => p.link(p.user(), 'members');
/** @type {(p: Pen) => string} */
const said = (p) => `${p.maybe(0.3, `<blockquote><cite>${p.user()}:</cite>${p.prose(1, 3)}</blockquote>`)}
  ${times(p.pick([1, 1, 2, 4]), () => `${p.prose(1, 3)}<br><br>`)}${p.maybe(0.15, p.picture(400, 300))}`;
/** @type {(p: Pen, least: number, most: number) => string} */
const paragraphs = (p, least, most) => times(p.int(least, most), () => `<p>${p.prose(1, 4)}</p>`);
/** @type {(p: Pen) => string} */
const login = (p) => `<form action="/login" method="post"><input name="user"><input type="password" name="pass">
  <label><input type="checkbox">${p.words(2)}</label><input type="submit" value="${p.words(1)}"></form>`;
/** @type {(p: Pen) => string} */
const jump = (p) => `<form><select name="f">${times(25, () => `<option>-- ${p.words(1, 3)}</option>`)}</select></form>`;
/** @type {(p: Pen, type: string, schema: string, body: string) => string} */
const head = (p, type, schema, body) => `<!doctype html><html lang="${p.language}"><head><meta charset="utf-8">
  <title>${p.words(3, 7)} - ${p.brand()}</title>${type && `<meta property="og:type" content="${type}">`}
  ${schema && `<script type="application/ld+json">{"@type":"${schema}"}</script>`}</head><body class="${body}">`;

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'board-index': {
    kind: 'forum',
    path: '/forum/index.php',
    html: (p) => `${head(p, '', '', 'section-index ltr')}
    <div id="wrap"><div class="headerbar"><h1>${p.brand()}</h1><p>${p.words(6)}</p></div><div class="navbar">
    ${links(p, 7, 'linklist')}</div><div id="page-body">${times(
      4,
      () => `<div class="forabg"><div class="inner">
      <ul class="topiclist"><li class="header"><dl class="row-item"><dt>${p.link(p.words(2), 'forum')}</dt>
      <dd class="topics">${p.words(1)}</dd><dd class="posts">${p.say.reply}</dd><dd class="lastpost">${p.say.last}</dd>
      </dl></li></ul><ul class="topiclist forums">${times(
        p.int(1, 6),
        () => `<li truth="row" class="row">
      <dl class="row-item forum_read"><dt><div class="list-inner">${p.link(p.words(1, 4), 'forum')}<br>${p.prose()}
      ${p.maybe(0.3, `<br><strong>${p.words(1)}:</strong> ${times(3, () => `${p.link(p.words(2), 'forum')}, `)}`)}</div>
      </dt><dd class="topics">${p.int(3, 900)}</dd><dd class="posts">${p.int(900, 9000)}</dd><dd class="lastpost"><span>
      ${p.link(p.words(3, 5), 'topic')}<br>${p.say.by} ${member(p)}<br>${p.date()}</span></dd></dl></li>`,
      )}</ul></div>
    </div>`,
    )}${login(p)}<div class="stat-block"><h3>${p.words(3)}</h3><p>${times(35, () => `${member(p)}, `)}</p></div>
    </div><div id="page-footer">${links(p, 5, 'linklist')}</div></div>`,
  },
  'topics-old-table': {
    kind: 'forum',
    path: '/forumdisplay.php?f=12',
    html: (p) => {
      const topic = (/** @type {string} */ prefix) => `<tr truth="row"><td class="alt1">${p.picture(20, 20)}</td>
      <td class="alt1"><div>${prefix} ${p.link(p.words(3, 9), 'showthread')} ${p.maybe(
        0.25,
        `<span class="smallfont">(
      ${times(3, (at) => `${p.link(`${at + 1}`, 'showthread')} `)})</span>`,
      )}</div><div class="smallfont">${p.user()}
      </div></td><td class="alt2"><div class="smallfont">${p.date()}<br>${p.say.by} ${member(p)}</div></td>
      <td class="alt1">${p.int(0, 90)}</td><td class="alt2">${p.int(90, 9000)}</td></tr>`;
      return `${head(p, '', '', '')}<div align="center"><div class="page"><table class="tborder"><tr><td class="alt1">
    ${p.link(p.brand())} &gt; <strong>${p.words(2)}</strong></td><td class="alt2">${login(p)}</td></tr></table>
    <table class="tborder"><tr>${times(7, () => `<td class="menu_control">${p.link(p.words(1), 'go')}</td>`)}</tr>
    </table><table class="tborder">${times(
      2,
      () => `<tr><td class="alt1Active">${p.link(p.words(2), 'forum')}
    <div class="smallfont">${p.prose()}</div><td class="alt2">${p.date()}<td class="alt1">${p.int(9, 400)}`,
    )}</table>
    <form id="inlinemodform"><table class="tborder" id="threadslist"><tbody><tr><td class="thead" colspan="2">
    ${p.say.name}<td class="thead">${p.say.last}<td class="thead">${p.say.reply}<td class="thead">#</tbody><tbody>
    ${times(3, () => topic('Sticky:'))}<tr><td class="thead" colspan="5">&nbsp;</td></tr>${times(20, () => topic(''))}
    </tbody></table><div class="pagenav"><table><tr><td class="alt2"><strong>1</strong>${times(
      3,
      (at) => `
    <td class="alt1"><a href="?f=12&amp;page=${at + 2}">${at + 2}</a>`,
    )}<td class="alt1">
    <a truth="next" href="?f=12&amp;page=2">&gt;</a><td class="alt1"><a href="?f=12&amp;page=88">${p.say.last} »</a>
    </table></div></form><table>${times(6, () => `<tr><td>${p.picture(20, 20)}<td class="smallfont">${p.words(4)}`)}
    </table>${jump(p)}</div></div>`;
    },
  },
  'topics-modern': {
    kind: 'forum',
    path: '/forums/workshop.14/',
    html: (p) => {
      const topic = () => `<div truth="row" class="entryItem entryItem--thread js-item-${p.int(1e4, 9e4)}">
      <div class="entryItem-cell entryItem-cell--icon">${p.link(p.picture(36, 36), 'members')}</div>
      <div class="entryItem-cell entryItem-cell--main"><div class="entryItem-title">
      ${p.maybe(0.3, `<span class="label">${p.words(1)}</span>`)}${p.link(p.words(3, 10), 'threads')}</div>
      <ul class="entryItem-parts"><li>${member(p)}</li><li><time>${p.date()}</time></li></ul></div>
      <div class="entryItem-cell entryItem-cell--meta"><dl><dt>${p.say.reply}<dd>${p.int(0, 200)}</dl></div>
      <div class="entryItem-cell entryItem-cell--latest"><time>${p.date()}</time>${member(p)}</div></div>`;
      return `${head(p, 'website', '', '')}<div class="p-pageWrapper"><nav class="p-nav">${times(4, () => links(p, 6))}
    </nav><div class="p-body">${links(p, 3, 'p-breadcrumbs')}<h1>${p.words(2)}</h1><div class="p-body-content">
    <div class="entryItemContainer"><div class="group group--sticky">${times(p.int(2, 4), topic)}</div>
    <div class="group js-threadList">${times(20, topic)}</div></div><nav class="pageNav"><ul><li><a href="">1</a></li>
    ${times(3, (at) => `<li><a href="page-${at + 2}">${at + 2}</a></li>`)}</ul>
    <a truth="next" class="pageNav-jump" href="page-2">${p.say.next}</a></nav></div><div class="p-body-sidebar">
    ${times(
      2,
      () =>
        `<div class="block"><h3>${p.words(2)}</h3><ul>${times(
          5,
          () => `<li class="block-row">
    ${p.picture(24, 24)}${p.link(p.words(4, 9), 'threads')}<div>${p.user()} · ${p.date()}</div></li>`,
        )}</ul></div>`,
    )}
    </div></div><footer class="p-footer">${links(p, 6)}</footer></div>`;
    },
  },
  'thread-table-per-post': {
    kind: 'thread',
    path: '/showthread.php?t=48211',
    html: (p) => `${head(p, '', '', '')}
    <table width="100%"><tr><td>${p.picture(300, 80)}</td><td>${login(p)}</td></tr></table><table class="tborder"><tr>
    <td class="alt1">${p.prose(4)}</td></tr></table><div id="posts">${times(
      p.int(6, 10),
      (at) => `
      <div truth="row" align="center"><div class="page"><div id="edit${at}"><table class="tborder" id="post${at}"><tr>
      <td class="thead">${p.date()}</td><td class="thead">#${p.link(`${at + 1}`, 'showpost')}</td></tr><tr>
      <td class="alt2" width="175"><div>${member(p)}</div>${p.maybe(0.7, p.picture(80, 80))}<div class="smallfont">
      <div>${p.say.date}: ${p.date()}</div><div>${p.say.location}: ${p.place()}</div></div></td><td class="alt1">
      <div id="post_message_${at}">${said(p)}</div>${p.maybe(0.5, `<div>__________<br>${p.words(5, 14)}</div>`)}</td>
      </tr><tr><td class="alt2">${p.picture(15, 15)}</td><td class="alt1">${p.link(p.say.reply, 'newreply')}</td></tr>
      </table></div></div></div>`,
    )}<div id="lastpost"></div></div><p>« ${p.link(p.say.previous, 'showthread')} |
    ${p.link(p.say.next, 'showthread')} »</p><table class="tborder"><tr><td class="tcat" colspan="4">${p.say.related}
    ${times(
      5,
      () => `<tr><td class="alt1">${p.link(p.words(4, 8), 'showthread')}<td class="alt2">${p.user()}
    <td class="alt1">${p.int(0, 30)}<td class="alt2">${p.date()}`,
    )}</table>${jump(p)}`,
  },
  'thread-two-posts': {
    kind: 'thread',
    path: '/threads/pump-keeps-tripping.90412/',
    html: (p) => `
    ${head(p, 'website', 'DiscussionForumPosting', '')}<div class="p-pageWrapper"><nav>${times(5, () => links(p, 7))}
    </nav><div class="p-body"><ul class="notices"><li class="notice">${p.prose(3)}</li></ul>
    ${links(p, 4, 'p-breadcrumbs')}<h1>${p.words(5, 8)}</h1><div class="block block--messages"><div class="block-body">
    ${times(
      p.int(2, 3),
      (at) => `<article truth="row" class="message message--post" id="js-post-${at}">
      <div class="message-inner"><div class="message-cell message-cell--user">${p.picture(96, 96)}<h4>${member(p)}</h4>
      ${times(3, () => `<dl class="pairs"><dt>${p.words(1)}<dd>${p.int(1, 900)}</dl>`)}</div>
      <div class="message-cell message-cell--main"><header><time>${p.date()}</time><a href="#post-${at}">#${at + 1}</a>
      </header><article class="message-body"><div class="bbWrapper">${said(p)}</div></article>
      ${p.maybe(0.4, `<aside class="message-signature">${p.words(9)}</aside>`)}</div></div></article>`,
    )}</div></div>
    <div class="block" data-widget-key="similar_threads"><h3>${p.say.related}</h3><div class="entryItemContainer">
    ${times(
      5,
      () => `<div class="entryItem">${p.picture(36, 36)}<div>${p.link(p.words(4, 9), 'threads')}<ul>
    <li>${member(p)}<li>${p.date()}<li>${p.link(p.words(2), 'forums')}</ul></div><dl><dt>${p.say.reply}
    <dd>${p.int(0, 40)}</dl><time>${p.date()}</time></div>`,
    )}</div></div></div>
    <footer>${times(4, () => links(p, 6))}</footer></div>`,
  },
  'thread-flat-rows': {
    kind: 'thread',
    path: '/board/viewtopic.php?t=3317',
    rowSpan: 3,
    html: (p) => `
    ${head(p, '', '', '')}<table width="100%"><tr><td class="bodyline"><table><tr><td>${p.picture(200, 90)}<td>
    <span class="maintitle">${p.words(3)}</span><br>${times(8, () => `${p.link(p.words(1), 'go')}&nbsp; `)}</table>
    ${p.link(p.words(5), 'topic')}<table class="forumline" width="100%"><tr><th>${p.say.author}<th>${p.words(1)}</tr>
    ${times(
      15,
      (at) => `<tr truth="row"><td class="row${(at % 2) + 1}" valign="top"><span class="name">
      <b>${p.user()}</b></span><br><span class="postdetails">${p.words(1)}<br>${p.date()}<br>${p.place()}</span></td>
      <td class="row${(at % 2) + 1}"><table><tr><td><span class="postdetails">${p.date()}</span>
      <td>${p.link(p.picture(59, 18), 'posting')}<tr><td colspan="2"><hr><tr><td colspan="2"><div class="postbody">
      ${said(p)}${p.maybe(0.4, `_______<br>${p.words(6)}`)}</div></table></td></tr><tr><td class="row${(at % 2) + 1}">
      <a href="#top">${p.say.first}</a></td><td class="row${(at % 2) + 1}">${times(p.int(2, 4), () =>
        p.link(p.picture(59, 18), 'profile'),
      )}</td></tr><tr><td class="spaceRow" colspan="2">${p.picture(1, 1)}</td>
      </tr>`,
    )}<tr><td class="catBottom" colspan="2">${jump(p)}</td></tr></table><span class="nav"><b>1</b>,
    <a href="?t=3317&amp;start=15">2</a>, <a href="?t=3317&amp;start=30">3</a>
    <a truth="next" href="?t=3317&amp;start=15">${p.say.next}</a></span></td></tr></table>`,
  },
  'question-and-answers': {
    kind: 'thread',
    path: '/questions/77120/why-does-my-kiln-cool-unevenly',
    html: (p) => {
      const post = () => `<div class="post-layout"><div class="votecell"><button>${ICON}</button><div>${p.int(0, 80)}
      </div><button>${ICON}</button></div><div class="postcell"><div class="s-prose">${paragraphs(p, 1, 5)}
      ${p.maybe(0.4, `<pre><code>${p.words(12)}</code></pre>`)}</div>${links(p, 3, 'post-menu')}<div class="user-info">
      ${p.date()} ${p.picture(32, 32)}${member(p)}</div></div><div class="comments"><ul class="comments-list">
      ${times(
        p.int(0, 5),
        () => `<li class="comment"><span class="comment-copy">${p.prose(1, 2)}</span> – ${member(p)}
      <span class="comment-date">${p.date()}</span></li>`,
      )}</ul></div></div>`;
      return `${head(p, 'website', 'QAPage', 'question-page')}<header class="topbar">${links(p, 6)}</header>
    <div class="container"><div id="left-sidebar">${links(p, 8, 'nav-links')}</div><div id="content">
    <h1>${p.words(7, 11)}?</h1><div id="mainbar"><div class="question" id="question">${post()}</div><div id="answers">
    <div id="answers-header"><h2>${p.say.reply}</h2></div>${times(
      p.int(3, 6),
      (at) => `<a name="${at}"></a>
      <div truth="row" id="answer-${at}" class="answer ${at ? '' : 'accepted-answer'}">${post()}</div>`,
    )}
    <form id="post-form"><textarea></textarea><button>${p.say.reply}</button></form></div></div><div id="sidebar">
    <h4>${p.say.related}</h4><div class="related">${times(
      10,
      () => `<div class="spacer"><span>${p.int(0, 60)}</span>
    ${p.link(p.words(6, 12), 'questions')}</div>`,
    )}</div><div id="hot-questions"><ul>${times(
      22,
      () => `<li>
    ${p.link(`${p.words(6, 14)}?`, 'questions')}</li>`,
    )}</ul></div></div></div></div>
    <footer>${times(4, () => links(p, 7))}</footer>`;
    },
  },
  'vendor-community': {
    kind: 'thread',
    path: '/discussion/5521/sync-stops-after-update',
    html: (p) => `
    ${head(p, 'article', '', 'Discussion index')}<div id="Frame"><header>${times(5, () => links(p, 8, 'corp-menu'))}
    </header><div id="Body"><div class="Column PanelColumn">${links(p, 18, 'PanelCategories')}
    ${links(p, 15, 'TagCloud')}</div><div class="Column ContentColumn"><div class="PageTitle"><h1>${p.words(6)}</h1>
    </div><div class="Item ItemDiscussion"><div class="DiscussionHeader">${member(p)} <time>${p.date()}</time></div>
    <div class="Message">${paragraphs(p, 3, 6)}</div>${links(p, 3, 'InlineTags')}</div><div class="CommentsWrap">
    <h2 class="CommentHeading">${p.say.reply}</h2><ul class="MessageList DataList Comments">
    ${times(
      p.int(4, 8),
      (at) => `<li truth="row" class="Item ${at % 2 ? 'Alt' : ''} ItemComment"><div class="Comment">
      <div class="CommentHeader"><span class="Author">${p.picture(40, 40)}${member(p)}</span>
      ${p.maybe(0.3, `<span class="RoleTitle">${p.words(1)}</span>`)}<time>${p.date()}</time></div>
      <div class="Item-Body"><div class="Message">${paragraphs(p, 1, 2)}</div><div class="Reactions">${p.int(0, 4)}
      </div></div></div></li>`,
    )}</ul></div><div class="SignInOrRegister">${p.link(p.words(2), 'entry')}</div></div>
    </div><footer>${times(5, () => links(p, 7))}</footer></div>`,
  },
  'crawler-view-thread': {
    kind: 'thread',
    path: '/t/build-fails-on-second-run/18342',
    html: (p) => `
    ${head(p, 'website', '', 'crawler')}<header><a href="/">${p.brand()}</a></header><div id="main-outlet" class="wrap">
    <div id="topic-title"><h1>${p.link(p.words(5, 8), 't')}</h1><div class="topic-category">${p.link(p.words(1), 'c')}
    </div></div><div itemscope itemtype="http://schema.org/DiscussionForumPosting">${times(
      p.int(3, 5),
      (at) => `
      <div truth="row" id="post_${at + 1}" ${at ? 'itemprop="comment"' : ''} class="topic-body crawler-post">
      <div class="crawler-post-meta"><span class="creator">${member(p)}</span><time>${p.date()}</time>
      <span itemprop="position">${at + 1}</span></div><div class="post">${
        at
          ? paragraphs(p, 1, 2)
          : `
      ${paragraphs(p, 4, 6)}<ol>${times(5, () => `<li>${p.words(5, 10)}</li>`)}</ol><pre>${p.prose(4)}</pre>`
      }</div>
      <div><span class="post-likes">${p.maybe(0.4, `${p.int(1, 5)} ♥`)}</span></div></div>`,
    )}</div>
    <div id="related-topics"><h3>${p.say.related}</h3><table class="topic-list"><thead><tr><th>${p.say.name}
    <th>${p.say.reply}<th>${p.say.date}<tbody>${times(
      5,
      () => `<tr class="topic-list-item"><td class="main-link">
    ${p.link(p.words(5, 10), 't')}<div>${p.link(p.words(1), 'c')}</div><td>${p.int(1, 20)}<td>${p.date()}`,
    )}</table>
    </div></div><footer class="container"><nav>${links(p, 5)}</nav></footer>`,
  },
  'nested-replies-indented': {
    kind: 'thread',
    path: '/item?id=402218',
    html: (p) => {
      let depth = 0;
      return `${head(p, '', '', '')}<center><table id="main" width="85%"><tr><td><b>${p.brand()}</b>
    ${times(7, () => `${p.link(p.words(1), 'go')} | `)}</td></tr><tr><td><table class="story"><tr><td class="title">
    ${p.link(p.words(6, 10))}<tr><td class="subtext">${p.int(20, 300)} ${p.say.by} ${member(p)} ${p.date()}<tr><td>
    <form><textarea></textarea><input type="submit" value="${p.say.reply}"></form></table><table class="comment-tree">
    ${times(p.int(14, 28), (at) => {
      depth = at ? p.int(0, depth + 1) : 0;
      return `<tr truth="row" class="thing" id="c${at}"><td><table><tr><td class="ind">${p.picture(depth * 40, 1)}</td>
      <td class="votelinks">${p.link(ICON, 'vote')}</td><td class="default"><div class="comhead">${member(p)}
      ${p.link(p.date())} | <a href="#c${at + 1}">${p.say.next}</a></div><div class="comment">${paragraphs(p, 1, 3)}
      <div class="reply">${p.link(p.say.reply, 'reply')}</div></div></td></tr></table></td></tr>`;
    })}</table></td></tr><tr><td>${times(6, () => `${p.link(p.words(1), 'go')} | `)}</td></tr></table></center>`;
    },
  },
  'blog-plugin-topic': {
    kind: 'thread',
    path: '/forums/topic/menu-overlaps-logo/',
    rowSpan: 2,
    html: (p) => `
    ${head(p, 'article', 'WebPage', 'topic single single-topic')}<header class="site-header">${links(p, 9, 'menu')}
    </header><div id="primary"><article class="topic type-topic hentry"><h1 class="entry-title">${p.words(4, 7)}</h1>
    <div class="entry-content"><div class="fp-template-notice"><p>${p.prose()}</p></div><ul class="forums fp-replies">
    <li class="fp-header"><div>${p.say.author}</div><div>${p.words(1)}</div></li><li class="fp-body">
    ${times(
      p.int(3, 7),
      (at) => `<div truth="row" id="post-${at}" class="fp-reply-header"><div class="fp-meta">
      <span>${p.date()}</span><a href="#post-${at}">#${7100 + at * 13}</a></div></div>
      <div class="loop-item-${at} ${at % 2 ? 'even' : 'odd'} ${at ? 'reply type-reply' : 'topic type-topic'} hentry">
      <div class="fp-reply-author">${p.picture(80, 80)}${member(p)}<div class="fp-author-role">${p.words(1)}</div></div>
      <div class="fp-reply-content">${paragraphs(p, 1, 4)}</div></div>`,
    )}</li><li class="fp-footer">
    <div>${p.say.author}</div><div>${p.words(1)}</div></li></ul>${login(p)}</div></article></div><aside id="secondary">
    <h2>${p.words(2)}</h2><ul>${times(
      10,
      () => `<li>${p.link(p.words(4, 8), 'topic')} ${p.say.by} ${member(p)}
    <div>${p.date()}</div></li>`,
    )}</ul></aside><footer>${times(3, () => links(p, 5))}</footer>`,
  },
  'thread-with-advert': {
    kind: 'thread',
    path: '/index.php?topic=7731.0',
    html: (p) => `${head(p, '', '', '')}
    <div id="wrapper"><div id="header"><h1 class="forumtitle">${p.link(p.words(3))}</h1>${login(p)}
    ${links(p, 6, 'dropmenu')}</div><div id="main_content_section">${links(p, 4, 'navigate_section')}
    <div id="forumposts"><h3 class="catbg">${p.words(6)}</h3><form id="quickModForm">${times(
      10,
      (at) => `
      <div truth="row" class="windowbg${at % 2 ? '2' : ''}"><div class="post_wrapper"><div class="poster">
      <h4>${member(p)}</h4><ul class="reset">${times(p.int(4, 7), () => `<li>${p.words(1, 2)}</li>`)}</ul></div>
      <div class="postarea"><h5>${p.link(p.say.reply, 'msg')}</h5><div class="smalltext">« #${at} ${p.date()} »</div>
      <div class="post"><div class="inner">${said(p)}</div></div></div><div class="moderatorbar">
      ${p.maybe(0.5, `<div class="signature">${p.words(6)} ${p.link(p.words(3))}</div>`)}</div></div></div>
      <hr class="post_separator">${at ? '' : `<div class="sponsor">${p.picture(728, 90)}</div>`}`,
    )}</form></div>
    <div class="pagelinks">[<strong>1</strong>] <a truth="next" class="navPages" href="?topic=7731.10">2</a>
    <a class="navPages" href="?topic=7731.20">3</a></div>${jump(p)}</div><div id="footer">${links(p, 4)}</div></div>`,
  },
};
