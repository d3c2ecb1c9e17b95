// Keeps chosen tabs from loading a page from a private or loopback address, also by a redirect or a script.

const HOST = '^https?://([^/]*@)?';
/** Chrome has written every form of a number as four decimals by the time that it matches these. */
const PRIVATE = [
  { requestDomains: ['localhost', 'local', 'localdomain', 'internal', 'intranet', 'lan', 'corp', 'home.arpa'] },
  { regexFilter: `${HOST}(0|10|127|192\\.168|169\\.254)\\.[0-9.]+[:/]` },
  { regexFilter: `${HOST}172\\.(1[6-9]|2[0-9]|3[01])\\.[0-9.]+[:/]` },
  { regexFilter: `${HOST}100\\.(6[4-9]|[7-9][0-9]|1[01][0-9]|12[0-7])\\.[0-9.]+[:/]` },
  // A name with no domain, or an IPv6 number.
  { regexFilter: `${HOST}[^./]+\\.?(:[0-9]+)?/` },
];

/** @type {Promise<unknown>} */
let updating = Promise.resolve();

/**
 * Lasts as long as the tab. The rules outlive this worker, so the list of tabs is kept in them.
 * @param {number} tabId
 */
export function fence(tabId) {
  const update = async () => {
    const [[rule], open] = await Promise.all([
      chrome.declarativeNetRequest.getSessionRules({ ruleIds: [1] }),
      chrome.tabs.query({}),
    ]);
    const tabIds = [tabId, ...(rule?.condition.tabIds ?? []).filter((fenced) => open.some(({ id }) => id === fenced))];
    /** @type {chrome.declarativeNetRequest.Rule[]} */
    const addRules = PRIVATE.map((hosts, index) => ({
      id: index + 1,
      action: { type: 'block' },
      condition: { ...hosts, tabIds, resourceTypes: ['main_frame', 'sub_frame'] },
    }));
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: addRules.map(({ id }) => id), addRules });
  };
  return (updating = updating.then(update, update));
}
