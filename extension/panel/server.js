// The panel's way to a server. It calls the tools that an agent does.
import { ask } from './worker.js';

/**
 * A result, as docs/results.md describes it.
 * @typedef {object} Result
 * @property {string} resultId
 * @property {'running' | 'done' | 'stopped' | 'failed'} state
 * @property {boolean} complete
 * @property {number} rows
 * @property {number} pages
 * @property {number} [stated]
 * @property {string} [why]
 * @property {string} [cause]
 * @property {string} [message]
 * @property {string} [note]
 * @property {string} [endedBy]
 * @property {string} [waitingFor]
 * @property {string} [path]
 * @property {string} [outCut]
 * @property {string} [outError]
 * @property {number} [masked]
 * @property {{ url?: string, input?: string, why: string }[]} [failed]
 * @property {number} [added]
 * @property {number} [changed]
 * @property {number} [removed]
 */

/** @typedef {Record<string, any>} Arguments */

/**
 * @param {string} name
 * @param {Arguments} call
 */
export const tool = (name, call) => ask('askServer', { do: 'tool', name, arguments: call });

/**
 * @param {string} action
 * @param {Arguments} [call]
 */
export async function results(action, call) {
  for (;;) {
    const reply = await tool('results', { action, ...call });
    // A slow export goes on, and the same call again gets its answer.
    if (reply.state !== 'running' || reply.resultId) return reply;
  }
}

/** @param {string} title */
export const stemOf = (title) =>
  [...title.toLowerCase().replace(/^\w+:\/\/(www\.)?|[^\p{L}\p{M}\p{N}]+/gu, '-')]
    .slice(0, 40)
    .join('')
    .replace(/^-+|-+$/g, '') || 'rows';
