import { getResponse, http, HttpResponse } from 'msw';
import type { TestServer } from '../support/server';
import { api, gate, network } from './network';
import { ourServer } from './our-server';

type Method = 'get' | 'post' | 'put' | 'delete';

/** The next requests to this path reach the server, and their answers do not come back. */
export function loseAnswers(server: TestServer, method: Method, path: string, times = 1) {
  let left = times;
  network.use(
    http[method](api(path), async ({ request }) => {
      if (left-- <= 0) return undefined;
      await getResponse(ourServer(server).slice(0, 1), request);
      return HttpResponse.error();
    }),
  );
}

/** The next request to this path is held on its way. `deliver` lets it reach the server, and resolves with the answer. */
export function stall(server: TestServer, method: Method, path: string) {
  const delivered = gate();
  const held = new Promise<Request>((hold) => {
    async function resolver({ request }: { request: Request }) {
      // Not a clone, whose signal stops following the caller's at the next garbage collection.
      hold(request);
      await delivered.opened;
      return HttpResponse.error();
    }
    network.use(http[method](api(path), resolver, { once: true }));
  });
  return {
    held,
    deliver: async () => getResponse(ourServer(server).slice(0, 1), await held).finally(delivered.open),
  };
}
