import { ensureBuilt } from '../../scripts/dist.js';

/** Vitest's global setup for tests that run the built command, which starts far sooner than the source. */
export const setup = ensureBuilt;
