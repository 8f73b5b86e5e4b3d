import * as z from 'zod/mini';
import { id, idParams, instant, nothing, paragraphs, text } from '../fields';
import { fileFacts } from '../fields/attachments';
import type { Values } from '../fields/values';
import { limits } from '../limits';
import { basis, created, creating } from '../writes';
import { listEndpoints } from './endpoints';
import type { List } from './list';
import { permissionOfType } from './names';
import { summaryEndpoint } from './summary';

/** By id, the names of the people, departments and records that are referred to, as far as the reader may know them. */
const names = z.optional(z.record(z.string(), z.string()));

const recordFacts = z.object({
  /** Counts up within its type. The server gives it on arrival. */
  number: z.number(),
  createBy: z.string(),
  /** The department that its author was in. */
  deptId: z.nullable(z.string()),
  /** Null, as the next two are, without a workflow. */
  state: z.nullable(z.string()),
  assigneeId: z.nullable(z.string()),
  /** The step that brought it to its state. */
  lastStep: z.nullable(z.object({ step: z.string(), reason: z.string(), by: z.string(), time: instant })),
  names,
  /** By id, the files that its fields hold. Left out if there are none. */
  attachments: z.optional(z.record(z.string(), fileFacts)),
});

export const recordRow = (row: List['row']) => z.extend(row, recordFacts.shape) as List['row'];

/** A record as lists and `/sync` send it, with its values flat by field id. */
export type RecordRow = Values &
  z.output<typeof recordFacts> & { id: string; createTime: string; updateTime: string };

const timelineEntry = z.object({
  /** A comment or a step has the id that its author gave it. */
  id: z.string(),
  kind: z.enum(['created', 'changed', 'assigned', 'step', 'comment', 'deleted', 'restored']),
  userId: z.string(),
  /** When it reached the server. */
  time: instant,
  /** When its author did it, by their device's word, if it was sent later. */
  madeAt: z.nullable(instant),
  /** A comment, or the reason for a step. */
  text: z.string(),
  /** A step's id. */
  step: z.nullable(z.string()),
  /** By field id, `state` and `assigneeId` among them. */
  changes: z.record(z.string(), z.object({ before: z.unknown(), after: z.unknown() })),
});

export type TimelineEntry = z.output<typeof timelineEntry>;

/** The version of the type that a write's author saw. It is checked against that one; by default, the latest. */
export const typeVersion = z.optional(z.int32().check(z.gte(1)));

/** The body of a call that sets no field. It refuses any, since a success must mean that everything was stored. */
const withoutFields = z.strictObject({ typeVersion });

/** Lets a comment or a step be told from its copy in the outbox. */
const withId = creating(withoutFields);

/** The calls of one record type. The server checks each against the data scope of its permission. */
export function recordEndpoints(key: string, list: List) {
  const path = `/records/${key}`;
  const { access } = list;
  const usual = listEndpoints(list, path, `record:${key}`);
  const alsoWritten = { typeVersion, assigneeId: z.nullish(id) };
  return {
    ...usual,
    /** With `all`, also the records that the type does not have devices keep. */
    sync: { ...usual.sync, query: z.extend(usual.sync.query, { all: z.optional(z.stringbool()) }) },
    create: { ...usual.create, body: z.extend(usual.create.body, alsoWritten) },
    update: { ...usual.update, body: z.extend(usual.update.body, alsoWritten) },
    /** One row, for a device that does not keep it. */
    get: { method: 'GET', path: `${path}/:id`, access, params: idParams, result: list.row },
    summary: summaryEndpoint(path, list),
    assign: {
      method: 'PUT',
      path: `${path}/:id/assignee`,
      access: permissionOfType(key, 'assign'),
      params: idParams,
      body: z.extend(withoutFields, { assigneeId: z.nullable(id), base: basis.base }),
      result: nothing,
    },
    /**
     * Also needs the step's own permission. `base` has the `state` that its author saw, and for an approval the form as
     * well. It is a conflict if any of that has changed.
     */
    step: {
      method: 'POST',
      path: `${path}/:id/steps/:step`,
      access,
      params: z.object({ id, step: text(40) }),
      body: z.extend(withId, { reason: z.optional(paragraphs(limits.commentChars)), base: basis.base }),
      result: nothing,
    },
    comment: {
      method: 'POST',
      path: `${path}/:id/comments`,
      access,
      params: idParams,
      body: z.extend(withId, { text: paragraphs(limits.commentChars).check(z.minLength(1)) }),
      result: created,
    },
    /** The latest entries, oldest first. With `before`, an entry's id, those that came before it. */
    timeline: {
      method: 'GET',
      path: `${path}/:id/timeline`,
      access,
      params: idParams,
      query: z.object({ before: z.optional(id) }),
      result: z.object({ entries: z.array(timelineEntry), more: z.boolean(), names }),
    },
  } as const;
}
