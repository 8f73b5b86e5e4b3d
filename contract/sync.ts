import * as z from 'zod/mini';
import { integer, text } from './fields';
import { limits } from './limits';
import type { OwnResource } from './own-module';
import type { Permission } from './permissions';
import type { TypeResource } from './records/names';

/** The collections of which a device keeps a copy, and the user's own profile. */
export type Resource =
  | 'users'
  | 'departments'
  | 'dictionaries'
  | 'dictionary-items'
  | 'roles'
  | 'menus'
  | 'config'
  | 'notices'
  | 'my-notices'
  | 'chat'
  | 'profile'
  | TypeResource
  | OwnResource;

/** What pickers offer of the users and of the departments. These lists are only read: nothing is logged under them. */
export type OptionList = 'people' | 'department-options' | 'people-names' | 'department-names';

export interface Changes<Row> {
  rows: Row[];
  /** Ids that are gone, or that the caller may no longer see. */
  removed: string[];
  cursor: string;
  more: boolean;
  /** The size of the whole collection; left out when nothing has changed since the cursor. */
  total?: number | undefined;
  /** Names the caller's view of the collection. While it is among their account's `scopes`, a copy stays good. */
  scope?: string | undefined;
  /** For records, the version of their type. A device that has an older one fetches this before it keeps the rows. */
  typeVersion?: number | undefined;
}

/** What changed in a collection since `cursor`, under its list's permission. No cursor means everything. */
export const syncEndpoint = <R extends z.ZodMiniType>(
  resource: Resource | OptionList,
  access: Permission | 'signed-in',
  row: R,
) =>
  ({
    method: 'GET',
    path: `/sync/${resource}`,
    access,
    feature: 'sync',
    query: z.object({
      cursor: z.optional(text(100)),
      limit: z._default(integer(1, limits.syncRows), limits.syncRows),
    }),
    result: z.object({
      rows: z.array(row),
      removed: z.array(z.string()),
      cursor: z.string(),
      more: z.boolean(),
      total: z.optional(z.number()),
      scope: z.optional(z.string()),
      typeVersion: z.optional(z.number()),
    }),
  }) as const;
