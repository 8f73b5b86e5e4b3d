import { ws } from 'msw';
import { setupServer } from 'msw/node';
import { basePath } from '#contract/endpoint';

export const api = (path: string) => location.origin + basePath + path;

export const liveLink = ws.link(api('/ws').replace('http', 'ws'));

/** Every request of a console under test ends here. A test plays a fault with `network.use`. */
export const network = setupServer();

/** The requests made from now on, as `GET /user/me?query`, with their bodies. */
export function recordRequests() {
  const made: { line: string; url: URL; body: Promise<string> }[] = [];
  network.events.on('request:start', ({ request }) => {
    const url = new URL(request.url);
    const line = `${request.method} ${url.pathname.replace(basePath, '')}${url.search}`;
    made.push({ line, url, body: request.clone().text() });
  });
  return { made, lines: () => made.map(({ line }) => line) };
}

/** A promise for a handler to wait on, until the test calls `open`. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}
