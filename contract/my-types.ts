import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import type { VersionedType } from './records/definition';

/** The definition is left unchecked: the console would otherwise load its whole schema at every start. */
const versionedType = z.object({
  definition: z.unknown(),
  version: z.number(),
}) as unknown as z.ZodMiniType<VersionedType>;

export const myTypesApi = {
  /** The latest version of each record type on which the caller holds any permission. */
  list: {
    method: 'GET',
    path: '/user/record-types',
    access: 'signed-in',
    feature: 'record-types',
    result: z.array(versionedType),
  },
} as const satisfies Record<string, Endpoint>;
