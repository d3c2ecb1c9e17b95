import assert from 'node:assert/strict';
import { withSite } from '../support/site.js';

export const click = (target) => ({ do: 'click', target });
export const fill = (target, value) => ({ do: 'fill', target, value });

/** The ref of the control that an outline writes with these words. */
export function refOf(text, words) {
  const [, ref] = text.match(new RegExp(`\\[(e\\d+) ${words}`)) ?? assert.fail(`no ${words} in ${text}`);
  return ref;
}

/** Opens a page, given as HTML or as a site's answers, in the person's Chrome. `work` gets calls bound to its tab. */
export function visit(product, site, work) {
  return withSite(typeof site === 'string' ? () => site : site, (origin, hits) =>
    product.onPage(origin, (tabId, page) =>
      work({
        ...{ origin, hits, tabId, evaluate: page.evaluate },
        // A policy that refuses the debugger refuses `evaluate` too.
        global: async (path) => (await product.agent.call('page_state', { tabId, path })).data,
        look: (options) => product.agent.call('page_look', { tabId, ...options }),
        act: (...steps) => product.agent.call('page_act', { tabId, steps }),
        attempt: (...steps) => product.agent.attempt('page_act', { tabId, steps }),
      }),
    ),
  );
}
