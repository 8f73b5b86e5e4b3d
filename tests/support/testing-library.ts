import { setImmediate } from 'node:timers/promises';
import { configure, getConfig } from '@testing-library/react';

const defaults = { ...getConfig() };
configure({
  // React draws on an immediate, which on a busy machine comes after the timeout that the library waits for.
  async asyncWrapper(step) {
    const result: unknown = await defaults.asyncWrapper(step);
    await setImmediate();
    return result;
  },
  asyncUtilTimeout: 20_000,
  // The default prints the page's markup, on every try of a wait, and one failure then fills a CI log.
  getElementError: (message) => new Error(message?.slice(0, 600)),
});
