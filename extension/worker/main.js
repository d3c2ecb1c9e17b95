// Chrome may end the worker at any moment, so it tidies up first and keeps no run of its own.
import { detachAll } from './debugger.js';
import { startDiscovery } from './discovery.js';
import { forgetHooks } from './hooks.js';
import { servePanel } from './panel.js';
import { keepSchedules } from './schedules.js';
import { forgetGuards } from './trial-guard.js';
import { restoreSession } from './upgrade.js';
import { adoptWorkingTabs } from './working-tabs.js';

// Listening for it is what starts the worker with the browser.
chrome.runtime.onStartup.addListener(() => {});

servePanel();
const tidying = [detachAll(), forgetHooks(), forgetGuards(), restoreSession().finally(adoptWorkingTabs)];
keepSchedules(Promise.allSettled(tidying).then(startDiscovery));
