import * as z from 'zod/mini';
import { type Field, kindOf } from '../fields/kinds';
import { emptyOf, isEmpty, textOf, type Values } from '../fields/values';
import { inSentence, type Text, wordingOf } from '../language';
import { holds } from '../permissions';
import type { TypeField, VersionedType } from './definition';
import type { Description } from './description';
import { describeList, fieldOf, type List } from './list';
import { basicActions, permissionOfType, resourceOfType } from './names';
import { recordEndpoints, recordRow } from './record-api';
import { recordFieldsOf } from './record-fields';

/** What a list's query, or the address of its page, has besides its filters. A field of such a name gets no filter. */
export const takenInQueries =
  /^(pageNum|pageSize|keywords|field|direction|tz|format|page|size|sort|order|title|add|draft|by|view|without)$/;

/** Every field that can have a filter has one. Its `filtered` only puts that in the toolbar. */
export function describedField(given: TypeField): Field {
  const field = (given.kind === 'link' ? { ...given, to: resourceOfType(given.to) } : given) as Field;
  const picksPeople = field.kind === 'user' || field.kind === 'department';
  return {
    ...(picksPeople && { among: 'all' }),
    ...(field.kind === 'choice' && { sortsAsListed: true }),
    ...field,
    filtered: Boolean(kindOf(field).filter) && !takenInQueries.test(field.id),
  };
}

/** For a type that has not said what one of its records is called. Several buttons would else read "Add record". */
function nounFrom(name: Text) {
  const { en, zh } = wordingOf(name);
  return { en: `${inSentence(en)} record`, zh };
}

export type RecordType = ReturnType<typeof recordTypeOf>;

/** All that follows from one version of a type, on the server and on the device alike. */
export function recordTypeOf({ definition, version }: VersionedType) {
  const { key, name, noun = nounFrom(name), titleField, order, workflow } = definition;
  const resource = resourceOfType(key);
  const described: List = describeList<Description>({
    resource,
    access: permissionOfType(key, 'query'),
    name,
    noun,
    titleField,
    ...(order && { order }),
    fields: definition.fields.filter(({ archived }) => !archived).map(describedField),
    archived: definition.fields.filter(({ archived }) => archived).map(describedField),
    derived: recordFieldsOf(definition),
    scoped: !definition.shared,
  });
  const emptiable = described.filtered.filter(
    (field) => field.id === 'assigneeId' || (described.fields.includes(field) && isEmpty(emptyOf(field))),
  );
  const without = z.optional(z.enum(emptiable.map(({ id }) => id)));
  const query = z.extend(described.query as z.ZodMiniObject, { without });
  const list: List = { ...described, emptiable, query, row: recordRow(described.row) };
  const numberField = fieldOf(list, 'number');
  const reader = { language: 'en', locale: 'en', nameOf: () => '' } as const;
  return {
    ...list,
    resource,
    key,
    version,
    definition,
    workflow,
    /** What can be granted on it. */
    actions: [...basicActions, ...(workflow ? ['assign', ...workflow.steps.map(({ id }) => id)] : [])],
    permission: (action: string) => permissionOfType(key, action),
    /** The name by which the menu refers to its page. */
    component: `records/${key}/index`,
    api: recordEndpoints(key, list),
    /** As in F-1024. Empty for a record that has not reached the server. */
    numberOf: (row: Values) => textOf(numberField, row.number, reader),
  };
}

/** The states in which a record waits for this person's approval. */
export const statesToApprove = (person: Parameters<typeof holds>[0], { workflow, permission }: RecordType) =>
  workflow?.steps.flatMap(({ id, from, approves }) =>
    approves && holds(person, permission(id)) ? from : [],
  ) ?? [];
