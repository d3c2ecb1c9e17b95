// One server process, driven through the official MCP client.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export const BINARY = resolve(
  process.env.LISTWRIGHT_BIN ?? fileURLToPath(new URL('../../target/debug/listwright', import.meta.url)),
);

/** `replies` keeps the text of all that the agent was told. VERBOSE=1 prints each call. */
export async function connect(env, cwd, { name = 'test agent', capabilities, wrapper = [] } = {}) {
  const [command, ...args] = [...wrapper, BINARY];
  const transport = new StdioClientTransport({
    command,
    args,
    env,
    cwd,
    stderr: process.env.VERBOSE ? 'inherit' : 'ignore',
  });
  const client = new Client({ name, version: '1.0.0' }, { capabilities });
  await client.connect(transport);
  const agent = {
    client,
    pid: transport.pid,
    replies: [],
    /** The reply's object, whether it reports success or an error. */
    async attempt(tool, input = {}) {
      const reply = await client.callTool({ name: tool, arguments: input }, undefined, { timeout: 50_000 });
      const { text } = reply.content.find((part) => part.type === 'text');
      if (process.env.VERBOSE) console.error(tool, JSON.stringify(input), '->', text.slice(0, 2000));
      agent.replies.push(text);
      return JSON.parse(text);
    },
    async call(tool, input) {
      const reply = await agent.attempt(tool, input);
      if (reply.error) throw new Error(`${tool}: ${reply.error}: ${reply.message}`);
      return reply;
    },
    /** Calls a tool that gives a result, and waits for its run to end. */
    async finish(tool, input) {
      let result = await agent.call(tool, input);
      for (let waits = 0; result.state === 'running'; waits++) {
        if (waits === 5) throw new Error(`${result.resultId} does not end`);
        result = await agent.call('results', { action: 'status', resultId: result.resultId, waitSecs: 30 });
      }
      return result;
    },
    /** A result's rows, as objects. */
    async table({ resultId }, options = {}) {
      const { path } = await agent.call('results', { action: 'export', resultId, format: 'json', ...options });
      return JSON.parse(readFileSync(path, 'utf8'));
    },
  };
  return agent;
}
