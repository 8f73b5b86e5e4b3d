import '@testing-library/jest-dom/vitest';
import 'fake-indexeddb/auto';
import { setImmediate } from 'node:timers/promises';
import { configure, getConfig } from '@testing-library/react';
import { vi } from 'vitest';

// What a browser has and jsdom lacks. The screen is a wide desktop's.
vi.stubGlobal('matchMedia', (query: string) =>
  Object.assign(new EventTarget(), { matches: query.includes('min-width') }),
);
vi.stubGlobal(
  'ResizeObserver',
  class {
    observe() {}
    unobserve() {}
    disconnect() {}
  },
);
vi.stubGlobal('scrollTo', () => {});
vi.stubGlobal('isSecureContext', false);
Object.assign(Element.prototype, { scrollIntoView() {}, scrollTo() {} });

// Page and server share one thread here, and on a busy machine a save can outlast a form's patience.
vi.mock('@/offline/verdict', async (original) => ({ ...(await original<object>()), verdictWaitMs: 15_000 }));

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
