// Injected into the isolated world of a page that an agent asked about.
import { ENTRY, serve } from '../common/serve.js';
import { calls } from './calls.js';

if (!(ENTRY in globalThis)) serve(calls);
