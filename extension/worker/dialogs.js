/**
 * The message for `dialog_open`, if a dialog is what keeps the tab from answering.
 * @param {number} tabId
 * @returns {Promise<string | undefined>}
 */
export async function dialogOf(tabId) {
  await chrome.tabs.get(tabId).catch(() => {});
  return undefined;
}
