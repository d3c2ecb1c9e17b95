/** The worker's answers to some of the server's calls. */
type Handlers = {
  [M in keyof Wire.Calls]?: (
    input: Wire.Calls[M]['input'],
    agent: Wire.Agent,
  ) => Awaitable<Wire.Calls[M]['output'] extends null ? void : Wire.Calls[M]['output']>;
};

type Awaitable<T> = T | Promise<T>;

/** What a page script gives back: a throw would reach the worker as a bare `null`. */
type PageOutcome = { value: unknown } | { fault: Wire.Fault };
