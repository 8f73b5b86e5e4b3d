import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FastifyInstance, InjectOptions } from 'fastify';
import { batchApi, type BatchedChange, type Verdict } from '#contract/batch';
import { codes, type Conflict } from '#contract/codes';
import { basePath } from '#contract/endpoint';
import { writeHeaders } from '#contract/writes';
import { malformed } from '../refusal';
import { type ApiRequest, parseInput } from './input';
import type { Route } from './route';
import { mustBeResent } from './writes/kept-refusals';

/** No change is begun later than this. The last may wait seconds for its turn, and a console waits 15 in all. */
const workMs = 4000;

/** Marks a request as one of a batch's changes. */
const batchedHeader = 'outpost-batched';

const isBatchable = ({ kind, endpoint }: Route) => kind === 'write' && !endpoint.upload && !endpoint.secret;

/** Makes one call in the name of the batch's sender, through everything that a request passes. */
async function callAlone({ server, headers, ip }: ApiRequest, path: string, call: InjectOptions = {}) {
  const reply = await server.inject({
    ...call,
    url: basePath + path,
    remoteAddress: ip,
    headers: {
      authorization: headers.authorization ?? '',
      'accept-language': headers['accept-language'] ?? '',
      'user-agent': headers['user-agent'] ?? '',
      ...call.headers,
    },
  });
  const retryAfter = Number(reply.headers['retry-after']);
  return { ...reply.json<Verdict>(), status: reply.statusCode, ...(retryAfter > 0 && { retryAfter }) };
}

/** Makes one batchable write, in the name of the request's sender or of whoever `authorization` is from. */
export const writeAlone = (
  request: ApiRequest,
  { method, path, body, key, madeAt, language }: BatchedChange,
  authorization?: string,
) =>
  callAlone(request, path, {
    method,
    ...(body && { payload: body }),
    headers: {
      [batchedHeader]: '1',
      [writeHeaders.key]: key,
      ...(authorization && { authorization }),
      ...(body && { 'content-type': 'application/json' }),
      ...(madeAt && { [writeHeaders.madeAt]: madeAt }),
      ...(language && { 'accept-language': language }),
    },
  });

function endsBatch({ onRefusal = 'stop' }: BatchedChange, { status, code, data }: Verdict) {
  if (status === 200) return false;
  // Nothing may overtake it.
  if (mustBeResent({ status, code })) return true;
  const isAgreed = code === codes.conflict && (data as Conflict | null)?.conflicts.length === 0;
  return onRefusal === 'stop' || (onRefusal === 'continueUnlessAgreed' && isAgreed);
}

/** Gives out a request's items one by one, until its time is up, its sender has gone or the server closes. */
export type Turns = <Item>(request: ApiRequest, items: readonly Item[]) => AsyncGenerator<Item>;

export function turnsOn(app: FastifyInstance): Turns {
  let isClosing = false;
  app.addHook('preClose', (done) => {
    isClosing = true;
    done();
  });

  return async function* turns(request, items) {
    const deadline = performance.now() + workMs;
    for (const item of items) {
      // SQLite never waits, so without this no other request, nor a closed socket, would be noticed.
      await nextTurn();
      if (request.socket.destroyed || isClosing) return;
      yield item;
      if (performance.now() > deadline) return;
    }
  };
}

async function writeInTurn(request: ApiRequest, turns: Turns) {
  const verdicts: Verdict[] = [];
  for await (const change of turns(request, parseInput(batchApi.write, request).body.changes)) {
    const verdict = await writeAlone(request, change);
    verdicts.push(verdict);
    if (endsBatch(change, verdict)) break;
  }
  return verdicts;
}

/** Adds the two calls that make several of these routes' calls in one request. */
export function withBatches(app: FastifyInstance, routes: Record<string, Route[]>): Record<string, Route[]> {
  const batchable = new Set(
    Object.values(routes)
      .flat()
      .filter(isBatchable)
      .map(({ endpoint }) => `${endpoint.method} ${basePath}${endpoint.path}`),
  );
  // Judged by the route that was found, since a path has many spellings.
  app.addHook('onRequest', (request, _reply, done) => {
    if (!request.headers[batchedHeader] || request.is404) return done();
    if (batchable.has(`${request.method} ${request.routeOptions.url}`)) return done();
    done(malformed({ en: 'This call cannot be part of a batch', zh: '该请求不能批量提交' }));
  });

  const turns = turnsOn(app);
  // To the binder both are reads: a batch has no transaction, receipt or log entry of its own.
  const batch: Route[] = [
    {
      kind: 'read',
      endpoint: batchApi.read,
      run: (_call, request) =>
        Promise.all(parseInput(batchApi.read, request).query.paths.map((path) => callAlone(request, path))),
    },
    {
      kind: 'read',
      endpoint: batchApi.write,
      run: (_call, request) => writeInTurn(request, turns),
    },
  ];
  return { ...routes, batch };
}
