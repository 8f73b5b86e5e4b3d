import * as z from 'zod/mini';
import type { Endpoint } from '#contract/endpoint';
import type { listEndpoints } from '#contract/records/endpoints';
import { creating } from '#contract/writes';
import { merging, namedRecords, ordinaryWrite, read, removing, type Route } from '../http/route';
import type { ListEngine } from './engine';
import type { ListQuery } from './table';

/** The shape that the handlers below rely on. Each list's own schemas have done the checking by the time they run. */
type ListApi = ReturnType<
  typeof listEndpoints<'app:list', Record<string, z.ZodMiniType>, z.ZodMiniType, z.ZodMiniType<ListQuery>>
>;

/** The id is checked at once, since the write locks it before it starts. */
const idAndAnyFields = creating(z.looseObject({}));

/** A create whose body is checked by the engine, which knows its author and so can fill in defaults such as "me". */
export function creatingLater<E extends Endpoint>(declared: E) {
  const { body: _form, ...endpoint } = declared;
  return { ...endpoint, body: idAndAnyFields, declared };
}

/** The six calls of a described list. Its writes run beside others, each holding the records that it names. */
export function listRoutes<Row>(
  records: ListEngine<Row>,
  endpoints: Record<keyof ListApi, Endpoint>,
): Route[] {
  const api = endpoints as ListApi;
  const named = namedRecords(records.list.resource);
  return [
    read(api.page, (call) => records.page(call, call.query)),
    read(api.sync, (call) => records.sync(call, call.query)),
    read(api.form, (call) => records.form(call, call.params.id)),
    ordinaryWrite(creatingLater(api.create), named, (call) => records.create(call, call.body)),
    ordinaryWrite(merging(api.update), named, async (call) =>
      records.update(call, await records.get(call, call.params.id), call.body),
    ),
    ordinaryWrite(api.remove, named, (call) => {
      // A call may have been released with one id in its path.
      const params = call.params as { id: string } | { ids: string[] };
      const ids = 'id' in params ? [params.id] : params.ids;
      return removing({ params: { ids }, body: call.body }, async (one, base) =>
        records.remove(call, await records.find(call, one), base),
      );
    }),
  ];
}
