// Pairs the side panel's requests with a server's answers.

/** @type {Map<string, (reply: any) => void>} */
const waiting = new Map();

/** An id for a request, and the reply that will come under it. `forget` ends the wait. */
export function expectAnswer() {
  const id = crypto.randomUUID();
  /** @type {Promise<any>} */
  const reply = new Promise((resolve) => waiting.set(id, resolve));
  return { id, reply, forget: () => waiting.delete(id) };
}

/** @type {Handlers} */
export const answerHandlers = {
  'link.answer': ({ id, reply }) => waiting.get(id)?.(reply),
};
