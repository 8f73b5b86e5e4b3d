import compress from '@fastify/compress';
import multipart from '@fastify/multipart';
import type { FastifyInstance } from 'fastify';
import { codes } from '#contract/codes';
import { type Envelope, timeHeader } from '#contract/endpoint';
import { say } from '#contract/language';
import type { Origin } from '../db/audit';
import { type Storage, transact } from '../db/transaction';
import { authenticate, authorize } from '../modules/access/actor';
import type { ActivityCounter } from '../modules/activity/counting';
import type { Passwords } from '../modules/auth/passwords';
import type { Signer } from '../modules/auth/tokens';
import { sendDownload } from './downloads';
import { type ApiRequest, languageIn, parseWriteHeaders } from './input';
import { serveProbes } from './probes';
import { requestLimiter } from './rate-limit';
import { receiptFor } from './receipts';
import { noteForLog } from './request-log';
import type { PublicCall, Route } from './route';
import { runWrite } from './writes';

interface BinderOptions {
  storage: Storage;
  signer: Signer;
  passwords: Passwords;
  activity: ActivityCounter;
  requestsPerMinute: number;
  /** By the resource under which the audit log files them. */
  routes: Record<string, Route[]>;
}

const done = { en: 'Done', zh: '成功' };

const originOf = (request: ApiRequest, resource: string, { endpoint }: Route): Origin => ({
  requestId: request.id,
  startedAt: performance.now(),
  madeAt: null,
  // A socket that has already closed has no address.
  address: request.ip || '',
  userAgent: request.headers['user-agent']?.slice(0, 300) ?? '',
  action: `${endpoint.method} ${endpoint.path}`,
  resource,
});

/** The one way into a handler. Only a route built with `open` is reached without a session. */
export async function bindRoutes(api: FastifyInstance, options: BinderOptions) {
  const { storage, signer, passwords, activity } = options;
  const { db, clock } = storage;

  await api.register(compress, { globalDecompression: false, threshold: 512 });
  const countRequest = await requestLimiter(api, options.requestsPerMinute);
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'string' }, (_request, text, accept) => accept(null, text));

  async function answer(route: Route, request: ApiRequest, anonymous: Origin) {
    const { authorization } = request.headers;
    const now = clock.now();
    const language = languageIn(request);

    if (route.kind === 'public') {
      await countRequest(request, anonymous.address);
      const audited: PublicCall['transact'] = (subject, work) =>
        transact(storage, work, {
          kind: 'session',
          locks: [subject],
          caller: { id: subject },
          origin: anonymous,
        });
      const receiptOf: PublicCall['receiptOf'] = (userId) => {
        const { key } = parseWriteHeaders(request);
        return key ? receiptFor(request, route.endpoint, userId, key, passwords) : undefined;
      };
      return route.run(
        { db, now, origin: anonymous, language, authorization, receiptOf, transact: audited },
        request,
      );
    }

    const actor = await authenticate({ db, now }, signer, authorization);
    noteForLog(request, { userId: actor.id });
    await countRequest(request, actor.id);
    activity.visit(actor.id, now);
    const origin = { ...anonymous, user: actor };
    if (route.kind === 'write') return runWrite(options, { route, request, actor, origin });

    authorize(actor, route.endpoint.access);
    return route.run({ db, now, origin, actor, language }, request);
  }

  function bind(scope: FastifyInstance, resource: string, route: Route) {
    scope.route({
      method: route.endpoint.method,
      url: route.endpoint.path,
      async handler(request: ApiRequest, reply) {
        const data = await answer(route, request, originOf(request, resource, route));
        reply.headers({ 'cache-control': 'no-store', [timeHeader]: clock.now() });
        if (data instanceof File) return sendDownload(reply, data);
        return { code: codes.success, data, msg: say(done, languageIn(request)) } satisfies Envelope;
      },
    });
  }

  serveProbes(api, storage, options.routes);
  // A scope of their own, so that no other endpoint takes a multipart body for an empty one.
  await api.register(async (uploads) => {
    await uploads.register(multipart);
    for (const [resource, routes] of Object.entries(options.routes)) {
      for (const route of routes) bind(route.endpoint.upload ? uploads : api, resource, route);
    }
  });
}
