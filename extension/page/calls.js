// All that the worker can ask of a page.
import { actCalls } from './act/calls.js';
import { activity, claimsToBeVisible, nextFrames, parsed } from './activity.js';
import { fetchPage } from './fetching.js';
import { dataStatus, scrollThrough } from './harvest.js';
import { travel } from './history.js';
import { highlight } from './highlight.js';
import { escapeFrom, pressAll } from './press.js';
import { measurePane, rememberScroll, restoreScroll, scrollPane } from './scrolling.js';
import { search } from './search.js';
import { selectorOf, selectorOfFrame } from './selectors.js';
import { indexInParent, snapshot } from './snapshot.js';
import { timings } from './timings.js';

export const calls = {
  ...actCalls,
  activity,
  claimsToBeVisible,
  dataStatus,
  escapeFrom,
  fetchPage,
  hasStorage: () => localStorage.length + sessionStorage.length > 0,
  highlight,
  indexInParent,
  measurePane,
  nextFrames,
  parsed,
  pressAll,
  rememberScroll,
  restoreScroll,
  scrollPane,
  scrollThrough,
  search,
  selectorOf,
  selectorOfFrame,
  snapshot,
  timings,
  travel,
};
