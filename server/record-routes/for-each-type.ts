import { typeKey } from '#contract/records/definition-schema';
import { resourceOfType } from '#contract/records/names';
import { type RecordType, recordTypeOf } from '#contract/records/record-type';
import { defaultWorkflow } from '#contract/records/workflow';
import type { ApiRequest, RawInput } from '../http/input';
import type { PreparingCall, ReadCall, Reader, Route, WriteCall, WriteRoute } from '../http/route';
import { authorize } from '../identity/actor';
import { getType, latestTypes } from '../record-types/types';

// Types come while the server runs, when no route can be added. So each call is bound once, with `:key` in its path.

/** Stands for every type, to learn which calls there are. */
const anyType = recordTypeOf({
  definition: { key: ':key', name: { en: '' }, titleField: '', fields: [], workflow: defaultWorkflow },
  version: 1,
});

/** In `/sync/records:key`, the router takes the colon for part of the key. */
const keyIn = ({ params }: Pick<RawInput, 'params'>) => (params.key ?? '').replace(/^:/, '');

/** Binds the routes that `routesOf` makes for a type. A call gets those of its type's latest version. */
export function forEachType(routesOf: (type: RecordType) => Route[]): Route[] {
  const made = new WeakMap<RecordType, Route[]>();

  return routesOf(anyType).map(({ endpoint: { method, path, upload }, ...general }, at): Route => {
    async function routeFor<R extends Route>({ db, actor }: Reader, raw: RawInput) {
      const type = await getType(db, keyIn(raw));
      const routes = made.get(type) ?? routesOf(type);
      made.set(type, routes);
      const route = routes[at] as R;
      authorize(actor, route.endpoint.access);
      return route;
    }

    async function prepare(preparing: PreparingCall, raw: RawInput) {
      const route = await routeFor<WriteRoute>(preparing, raw);
      // By its turn, the type or the caller's rights may have changed.
      const commitPart: PreparingCall['commitPart'] = (part) =>
        preparing.commitPart((call) => routeFor(call, raw).then(() => part(call)));
      const prepared = await route.prepare({ ...preparing, commitPart }, raw);
      async function commit(call: WriteCall) {
        const latest = await routeFor<WriteRoute>(call, raw);
        return (latest === route || route.isSlow ? prepared : await latest.prepare(preparing, raw)).commit(
          call,
        );
      }
      return { commit, locks: prepared.locks };
    }

    const shared = {
      endpoint: {
        method,
        path: path.replace('::', ':'),
        access: 'signed-in',
        result: anyType.row,
        ...(upload && { upload }),
      } as const,
      resourceOf: (raw: RawInput) =>
        typeKey.safeParse(keyIn(raw)).success ? resourceOfType(keyIn(raw)) : undefined,
    };
    if (general.kind === 'write') return { ...general, ...shared, prepare };
    return {
      ...shared,
      kind: 'read',
      run: async (call: ReadCall, request: ApiRequest) =>
        (await routeFor<Route & { kind: 'read' }>(call, request)).run(call, request),
    };
  });
}

/** For reads that word or filter by kinds of record, as the log's do. Another node may have saved a type. */
export const knowingTypes = (routes: Route[]) =>
  routes.map((route): Route =>
    route.kind === 'read'
      ? {
          ...route,
          run: (call: ReadCall, request: ApiRequest) =>
            latestTypes(call.db).then(() => route.run(call, request)),
        }
      : route,
  );
