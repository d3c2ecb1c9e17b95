// All that the worker can ask of a page.
import { actCalls } from './act/calls.js';
import { activity, claimsToBeVisible, nextFrames } from './activity.js';
import { fetchPage } from './fetching.js';
import { dataStatus, scrollThrough } from './harvest.js';
import { travel } from './history.js';
import { highlight } from './highlight.js';
import { parsed, parsedSoFar } from './parsing.js';
import { selectorInRow, selectorsOfControl, selectorsOfLikeRows } from './pointed-selectors.js';
import { beginPointing, followPointing, spotAt } from './pointing.js';
import { escapeFrom, pressAll } from './press.js';
import { measurePane, rememberScroll, restoreScroll, scrollPane } from './scrolling.js';
import { search } from './search.js';
import { selectorOf, selectorOfFrame } from './selectors.js';
import { indexInParent, snapshot } from './snapshot.js';
import { timings } from './timings.js';

export const calls = {
  ...actCalls,
  activity,
  beginPointing,
  claimsToBeVisible,
  dataStatus,
  escapeFrom,
  fetchPage,
  followPointing,
  hasStorage: () => localStorage.length + sessionStorage.length > 0,
  highlight,
  indexInParent,
  measurePane,
  nextFrames,
  parsed,
  parsedSoFar,
  pressAll,
  rememberScroll,
  restoreScroll,
  scrollPane,
  scrollThrough,
  search,
  selectorInRow,
  selectorOf,
  selectorOfFrame,
  selectorsOfControl,
  selectorsOfLikeRows,
  snapshot,
  spotAt,
  timings,
  travel,
};
