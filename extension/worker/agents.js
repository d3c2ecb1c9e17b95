// What servers tell of themselves.
import { inheritUnmasked } from './unmasked.js';

/** @type {WeakMap<Wire.Agent, Wire.RunProgress[]>} */
const runs = new WeakMap();

/** @param {Wire.Agent} agent */
export const runsOf = (agent) => runs.get(agent) ?? [];

/** @type {Handlers} */
export const agentHandlers = {
  'link.introduce': ({ name }, agent) => void (agent.name = name),
  'link.runs': (input, agent) => void runs.set(agent, input.runs),
  'link.bind'({ rules }, agent) {
    agent.rules = rules;
    return inheritUnmasked(rules);
  },
};
