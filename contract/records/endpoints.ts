import type * as z from 'zod/mini';
import { pageOf } from '../lists';
import type { Permission } from '../permissions';
import { type Resource, syncEndpoint } from '../sync';
import { formEndpoints } from '../writes';

interface Schemas<Shape extends z.core.$ZodLooseShape, Row, Query> {
  resource: Resource;
  access: Permission;
  form: z.ZodMiniObject<Shape>;
  row: Row;
  query: Query;
}

/** The six calls of a list below `path`. Its writes need the permissions that start with `prefix`. */
export const listEndpoints = <
  Prefix extends string,
  Shape extends z.core.$ZodLooseShape,
  Row extends z.ZodMiniType,
  Query extends z.ZodMiniType,
>(
  { resource, access, form, row, query }: Schemas<Shape, Row, Query>,
  path: string,
  prefix: Prefix,
) =>
  ({
    page: { method: 'GET', path: `${path}/page`, access, query, result: pageOf(row) },
    sync: syncEndpoint(resource, access, row),
    ...formEndpoints(path, prefix, form),
  }) as const;
