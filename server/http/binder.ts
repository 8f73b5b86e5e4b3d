import compress from '@fastify/compress';
import multipart from '@fastify/multipart';
import type { FastifyInstance } from 'fastify';
import { codes } from '#contract/codes';
import { type Envelope, timeHeader } from '#contract/endpoint';
import { say } from '#contract/language';
import { limits } from '#contract/limits';
import { second } from '../clock';
import type { Origin } from '../db/log/audit';
import { type Storage, transact, transactAs } from '../db/transaction';
import { type Actor, authenticate, authorize, authorizeCall } from '../identity/actor';
import type { Passwords } from '../identity/passwords';
import { isAccessUnexpired } from '../identity/sessions';
import { readCaller, type Signer } from '../identity/tokens';
import { inSlices, sendDownload, StreamedFile } from './downloads';
import { type ApiRequest, languageIn, parseWriteHeaders } from './input';
import { heldBytesLimiter } from './overload/held-bytes';
import { pacing } from './overload/pacing';
import { type Allowance, requestLimiter } from './overload/rate-limit';
import { serveProbes } from './probes';
import { noteForLog } from './request-log';
import type { PublicCall, ReadCall, Route } from './route';
import { receiptFor } from './writes/receipts';
import { type Activity, runWrite } from './writes/run-write';

interface BinderOptions {
  storage: Storage;
  signer: Signer;
  passwords: Passwords;
  activity: Activity;
  /** The rate limits that a call without an access token counts against. */
  publicAllowances: (route: Route, request: ApiRequest) => Allowance[];
  requestsPerMinute: number;
  /** By the resource under which the audit log files them. */
  routes: Record<string, Route[]>;
  /** What the OpenAPI document has for this caller in place of the routes that serve many collections. */
  routesFor: (actor: Actor) => Promise<Record<string, Route[]>>;
}

const done = { en: 'Done', zh: '成功' };

/** Who the request was admitted as. A public call has nobody. */
const actorOf = (request: ApiRequest) => request.getDecorator<Actor | null>('actor') ?? undefined;

const callerOf = (request: ApiRequest) => actorOf(request)?.id ?? request.ip;

function originOf(request: ApiRequest, resource: string, { endpoint, resourceOf }: Route): Origin {
  const user = actorOf(request);
  return {
    requestId: request.id,
    startedAt: performance.now(),
    madeAt: null,
    // A socket that has already closed has no address.
    address: request.ip || '',
    userAgent: request.headers['user-agent']?.slice(0, 300) ?? '',
    action: `${endpoint.method} ${endpoint.path}`,
    resource: resourceOf?.(request) ?? resource,
    user,
    deviceName: user?.deviceName ?? null,
    isCarried: user?.parcelNumber === undefined ? null : 1,
  };
}

const bodyLimitOf = ({ endpoint: { access, path }, room }: Route) =>
  room?.bodyBytes ??
  (access === 'public' && path.startsWith('/auth/') ? limits.smallBodyBytes : limits.bodyBytes);

/** The one way into a handler. Only a route built with `open` is reached without a session. */
export async function bindRoutes(api: FastifyInstance, options: BinderOptions) {
  const { storage, signer, passwords, activity } = options;
  const { db, clock } = storage;

  await api.register(compress, { globalDecompression: false, threshold: 512 });
  const countRequest = requestLimiter(options.requestsPerMinute);
  const usualLimiter = heldBytesLimiter();
  const pace = pacing(api.server, limits.paceSeconds * second);
  api.addContentTypeParser('*', { parseAs: 'string' }, (_request, text, accept) => accept(null, text));
  // In a WeakMap, each request's actor would stay in memory until a full collection.
  api.decorateRequest('actor', null);

  async function admit(request: ApiRequest) {
    const { authorization } = request.headers;
    const writer = request.method !== 'GET' && readCaller(signer, authorization);
    if (writer && isAccessUnexpired(writer, clock.now())) await pace(writer.sessionId);
    const now = clock.now();
    const actor = await authenticate({ db, now }, signer, authorization);
    request.setDecorator('actor', actor);
    noteForLog(request, { userId: actor.id });
    countRequest({ caller: actor.id });
    if (!actor.makerId) activity.visit(actor.id, now);
    // Only the database knows a key to be good, so its writes take their turn after that question.
    else if (request.method !== 'GET') await pace(actor.id);
  }

  async function answer(route: Route, request: ApiRequest, origin: Origin) {
    const { authorization } = request.headers;
    const now = clock.now();
    const language = languageIn(request);

    if (route.kind === 'public') {
      countRequest(...options.publicAllowances(route, request));
      const alone: PublicCall['transact'] = (work) => transact(storage, work, origin);
      const sessionWrite: PublicCall['sessionWrite'] = (id, work) =>
        transactAs(storage, { kind: 'session', locks: [id], caller: { id }, origin }, work);
      const receiptOf: PublicCall['receiptOf'] = (userId) => {
        const { key } = parseWriteHeaders(request);
        return key ? receiptFor(request, route.endpoint, userId, key, passwords) : undefined;
      };
      return route.run(
        { db, now, origin, language, authorization, receiptOf, transact: alone, sessionWrite },
        request,
      );
    }

    const actor = actorOf(request);
    if (!actor) throw new TypeError('The request was not admitted');
    if (route.kind === 'write') return runWrite(options, { route, request, actor, origin });

    authorizeCall(actor, route.endpoint);
    const log: ReadCall['log'] = (entry) =>
      transactAs(storage, { kind: 'ordinary', origin, caller: { id: actor.id } }, (tx) =>
        Promise.resolve(tx.audit(entry)),
      );
    return route.run({ db, now, origin, actor, language, log }, request);
  }

  function bind(scope: FastifyInstance, resource: string, route: Route) {
    const { hold, holdBody } = route.room ? heldBytesLimiter(route.room.bytesInTransit) : usualLimiter;
    scope.route({
      method: route.endpoint.method,
      url: route.endpoint.path,
      bodyLimit: bodyLimitOf(route),
      // Before any of the body is read, so that a stranger cannot make the server hold one.
      async onRequest(request: ApiRequest, reply) {
        // The console knows this server by the header, so a refusal carries it too.
        reply.header(timeHeader, clock.now());
        if (route.kind !== 'public') await admit(request);
        holdBody(callerOf(request), reply, route.endpoint.upload?.bytes ?? bodyLimitOf(route));
      },
      async handler(request: ApiRequest, reply) {
        const data = await answer(route, request, originOf(request, resource, route));
        const fresh = { 'cache-control': 'no-store', [timeHeader]: clock.now() };
        if (data instanceof StreamedFile) return sendDownload(reply.headers(fresh), data);

        const msg = say(done, languageIn(request));
        const content =
          data instanceof File ? data : JSON.stringify({ code: codes.success, data, msg } satisfies Envelope);
        const isFile = content instanceof File;
        // Only a read can still be refused: anything else has been done by now.
        if (route.kind === 'read' && route.endpoint.method === 'GET')
          hold(callerOf(request), reply, isFile ? content.size : Buffer.byteLength(content));

        reply.headers(fresh);
        if (isFile) return sendDownload(reply, content);
        reply.type('application/json; charset=utf-8');
        return inSlices(reply, content);
      },
    });
  }

  serveProbes(api, storage, options.routes, async (authorization) => {
    const actor = await authenticate({ db, now: clock.now() }, signer, authorization);
    authorize(actor, 'signed-in');
    countRequest({ caller: actor.id });
    return options.routesFor(actor);
  });
  // A scope of their own, so that no other endpoint takes a multipart body for an empty one.
  await api.register(async (uploads) => {
    await uploads.register(multipart);
    for (const [resource, routes] of Object.entries(options.routes)) {
      for (const route of routes) bind(route.endpoint.upload ? uploads : api, resource, route);
    }
  });
}
