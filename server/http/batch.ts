import { batchApi } from '#contract/batch';
import { basePath, type Envelope } from '#contract/endpoint';
import { type ApiRequest, parseInput } from './input';
import type { Route } from './route';

async function readAlone({ server, headers, ip }: ApiRequest, path: string) {
  const reply = await server.inject({
    url: basePath + path,
    remoteAddress: ip,
    headers: {
      authorization: headers.authorization ?? '',
      'accept-language': headers['accept-language'] ?? '',
    },
  });
  return { status: reply.statusCode, ...reply.json<Envelope>() };
}

export const batchRoute: Route = {
  kind: 'read',
  endpoint: batchApi.read,
  run: (_call, request) =>
    Promise.all(parseInput(batchApi.read, request).query.paths.map((path) => readAlone(request, path))),
};
