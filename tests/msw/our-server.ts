import type { InjectOptions } from 'fastify';
import { http, HttpResponse } from 'msw';
import { brandFile } from '#contract/brand-basics';
import { basePath } from '#contract/endpoint';
import { livePath } from '#contract/live';
import type { TestServer } from '../support/server';
import { api, liveLink } from './network';

/** Hands requests and the live connection to the real app, without a port. */
export const ourServer = (server: TestServer) => [
  http.all(api('/*'), async ({ request }) => {
    const { pathname, search } = new URL(request.url);
    const response = await server.app.inject({
      method: request.method as InjectOptions['method'],
      url: pathname + search,
      headers: Object.fromEntries(request.headers),
      payload: Buffer.from(await request.arrayBuffer()),
    });
    return new HttpResponse(response.rawPayload, {
      status: response.statusCode,
      headers: response.headers as Record<string, string>,
    });
  }),

  http.get(`*/${brandFile}`, async () =>
    HttpResponse.json((await server.app.inject(`/${brandFile}`)).json()),
  ),

  liveLink.addEventListener('connection', ({ client }) => {
    const opening = server.app.injectWS(basePath + livePath).then((socket) => {
      socket.on('message', (data: Buffer) => client.send(data.toString()));
      socket.on('close', () => client.close());
      return socket;
    });
    client.addEventListener(
      'message',
      ({ data }) => void opening.then((socket) => socket.send(data as string)),
    );
    client.addEventListener('close', () => void opening.then((socket) => socket.terminate()));
  }),
];
