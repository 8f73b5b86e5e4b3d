import '@testing-library/jest-dom/vitest';
import 'fake-indexeddb/auto';
import './testing-library';
import { setMaxListeners } from 'node:events';
import { vi } from 'vitest';

// Many parts end on the session's one signal. Browsers set no limit, and Node warns past ten.
setMaxListeners(30);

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
vi.mock('@/offline/outbox/verdict', async (original) => ({
  ...(await original<object>()),
  verdictWaitMs: 15_000,
}));
