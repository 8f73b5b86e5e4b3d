import * as z from 'zod/mini';
import type { Field } from '../fields/kinds';
import type { Text } from '../language';
import { checkType } from './check-type';
import type { Description } from './description';
import { listEndpoints } from './endpoints';
import { describeList, type List } from './list';

/** A team's own list of records. It gets a table, calls, permissions, a page and a form from this alone. */
export interface TypeDefinition extends Pick<Description, 'name' | 'titleField' | 'order'> {
  /** Lower-case letters, digits and hyphens. Its table, calls and permissions are named after it. */
  key: string;
  /** For the middle of a sentence, as in "Add vehicle". Without it, "record". */
  noun?: Text;
  /** The line below the page's title. */
  about?: Text;
  /** One of those that the menu editor offers. */
  icon?: string;
  /** An `archived` field is no longer asked for or shown. Its values stay in the table, and come back with it. */
  fields: readonly (Field & { archived?: boolean })[];
  /** All who may list the records see all of them, whatever their data scope. */
  shared?: boolean;
}

/** By id, the names of the records that a row refers to, so that they show to someone who cannot list those. */
const names = z.optional(z.record(z.string(), z.string()));

export type RecordType = ReturnType<typeof defineType>;

/**
 * Throws if the definition has a mistake, so that the server says what it is and does not start.
 *
 * @example
 * export const vehicles = defineType({
 *   key: 'vehicles',
 *   name: { en: 'Vehicles', zh: '车辆' },
 *   titleField: 'plate',
 *   fields: [{ id: 'plate', kind: 'text', label: { en: 'Plate' }, required: true, unique: true }],
 * });
 */
export function defineType(definition: TypeDefinition) {
  checkType(definition);
  const { key, noun = { en: 'record', zh: '记录' }, fields, shared, ...rest } = definition;
  const resource = `app-${key}` as const;
  const permissions = `app:${key}` as const;
  const list: List = describeList<Description>({
    ...rest,
    resource,
    access: `${permissions}:query`,
    noun,
    fields: fields.filter(({ archived }) => !archived),
    archived: fields.filter(({ archived }) => archived),
    scoped: !shared,
  });
  return {
    ...list,
    resource,
    definition,
    /** What its permissions start with. */
    permissions,
    /** The name by which the menu refers to its page. */
    component: `${resource}/index`,
    api: listEndpoints({ ...list, row: z.extend(list.row, { names }) }, `/${resource}`, permissions),
  };
}
