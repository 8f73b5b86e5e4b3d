import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { id, instant, text } from './fields';
import type { TypeDefinition } from './records/definition';
import { definitionShape, typeDefinition, typeKey } from './records/definition-schema';

const actions = z.array(text(40)).check(z.maxLength(100));

/** What one role may do with a type's records: some of its `actions`. Any of them brings `query`. */
const roleActions = z.object({ roleId: id, actions });

/** `base` is what the role could do when its editor looked. Only what they added and took away is then applied. */
const grant = z.extend(roleActions, { base: z.optional(actions) });

export type Grant = z.output<typeof grant>;

/** What a role may do after a grant, if `held` is what it may do now. A grant of nothing takes all away. */
export function actionsAfter({ actions, base }: Grant, held: readonly string[]) {
  if (!base || actions.length === 0) return actions;
  const added = actions.filter((action) => !base.includes(action));
  const kept = held.filter((action) => actions.includes(action) || !base.includes(action));
  const all = [...kept, ...added];
  return all.length > 0 ? [...new Set(['query', ...all])] : [];
}

const saving = {
  /** Sets what these roles may do, and leaves the others as they are. It needs `sys:role:assign`. */
  grants: z.optional(z.array(grant).check(z.maxLength(200))),
  /** The version that an edit started from. If it is no longer the latest, the save is a conflict. */
  version: z.optional(z.int()),
};

export type TypeSave = TypeDefinition & { grants?: Grant[] | undefined; version?: number | undefined };

const bodyOf = (key: z.ZodMiniType) =>
  z.strictObject({ ...definitionShape, key, ...saving }) as unknown as z.ZodMiniType<TypeSave, TypeSave>;

const designedType = z.object({
  definition: typeDefinition,
  version: z.number(),
  /** It is declared under `modules/`, and only its grants can be changed here. */
  coded: z.boolean(),
  /** How many it has, whatever the caller's scope. */
  records: z.number(),
  updateTime: instant,
});

export type DesignedType = z.output<typeof designedType>;

const params = z.object({ key: typeKey });
const saved = z.object({ key: z.string(), version: z.number() });
const feature = 'record-types';

/** Designing types. The calls of each type's records are in records/record-api.ts. */
export const recordTypeApi = {
  list: {
    method: 'GET',
    path: '/record-types',
    access: 'sys:record-type:query',
    feature,
    result: z.array(designedType),
  },
  get: {
    method: 'GET',
    path: '/record-types/:key',
    access: 'sys:record-type:query',
    feature,
    params,
    /** With every role that the caller sees. `editable` if they may change what it gives. */
    result: z.extend(designedType, {
      grants: z.array(
        z.extend(roleActions, {
          name: z.string(),
          dataScope: z.number(),
          editable: z.boolean(),
          /** It is given each new action, unless the save that makes that one says otherwise. */
          getsNewActions: z.boolean(),
        }),
      ),
    }),
  },
  create: {
    method: 'POST',
    path: '/record-types',
    access: 'sys:record-type:add',
    feature,
    body: bodyOf(typeKey),
    result: saved,
  },
  /** A field or an option that it leaves out is archived. A save that changes nothing makes no version. */
  update: {
    method: 'PUT',
    path: '/record-types/:key',
    access: 'sys:record-type:edit',
    feature,
    params,
    body: bodyOf(z.optional(typeKey)),
    result: saved,
  },
  /** No type is ever deleted, since devices may hold unsent records of it. An update without `archived` brings it back. */
  archive: {
    method: 'DELETE',
    path: '/record-types/:key',
    access: 'sys:record-type:delete',
    feature,
    params,
    result: saved,
  },
} as const satisfies Record<string, Endpoint>;
