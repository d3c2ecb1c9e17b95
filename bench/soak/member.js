// One agent of the soak. Its client starts a new server when the last was killed.
const CALL_LIMIT_MS = 45_000;

export const tally = { calls: 0, slowestMs: 0, errors: {}, runs: {}, faults: [] };
export const count = (counts, name) => void (counts[name] = (counts[name] ?? 0) + 1);

export class Member {
  #agent;

  constructor(product, name) {
    Object.assign(this, { product, name });
  }

  get pid() {
    return this.#agent?.pid;
  }

  kill() {
    const { pid } = this;
    this.#agent = undefined;
    return pid && process.kill(pid, 'SIGKILL');
  }

  leave() {
    return this.#agent?.client.close();
  }

  /** The reply, which is the error `killed` if the server was killed during the call. */
  async call(tool, input) {
    const agent = (this.#agent ??= await this.product.newAgent({ name: this.name, wait: false }));
    const started = performance.now();
    tally.calls++;
    const reply = await agent.attempt(tool, input).catch(({ message }) => ({
      error: agent === this.#agent ? 'unanswered' : 'killed',
      message,
    }));
    agent.replies.length = 0;
    const ms = performance.now() - started;
    tally.slowestMs = Math.max(tally.slowestMs, ms);
    if (reply.error) count(tally.errors, reply.error);
    if (ms > CALL_LIMIT_MS || ['unanswered', 'internal', 'timeout', 'storage'].includes(reply.error))
      tally.faults.push(`${tool} ${JSON.stringify(input)} took ${Math.round(ms)} ms: ${reply.error}: ${reply.message}`);
    return reply;
  }
}
