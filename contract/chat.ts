import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { idParams, instant, integer, nothing, remark, text } from './fields';
import { limits } from './limits';
import { problem } from './problem';
import { created, creating } from './writes';

const person = z.object({ id: z.string(), nickname: z.string(), avatar: z.string() });
export type Person = z.output<typeof person>;

/** The room numbers its events 1, 2, 3, without holes. An event is a message or a message's removal. */
const message = z.object({
  id: z.string(),
  /** The event that posted it, and so its place in the room. */
  position: z.number(),
  /** The last event that touched it. */
  revision: z.number(),
  sender: person,
  /** Plain text; empty once removed. */
  content: z.string(),
  removedBy: z.nullable(z.enum(['author', 'moderator'])),
  createTime: instant,
});
export type ChatMessage = z.output<typeof message>;

/** Stands for a message's last event. The id tells this history from that of a restored database. */
export const cursorAt = ({ revision, id }: Pick<ChatMessage, 'revision' | 'id'>) => `${revision}.${id}`;

const historyQuery = z
  .object({
    /** A position: the messages just before it. */
    before: z.optional(integer(1, 2 ** 31 - 1)),
    /** A cursor: the messages posted or removed since, in the order of those events. */
    after: z.optional(text(100)),
    limit: z._default(integer(1, limits.chatPage), 50),
  })
  .check(
    z.refine(({ before, after }) => before === undefined || after === undefined, {
      ...problem('notBoth'),
      path: ['after'],
    }),
  );

const history = z.object({
  /** Oldest first. */
  list: z.array(message),
  /** Whether there are more in the direction asked for. */
  more: z.boolean(),
  /** The `after` that continues from this answer. Empty while the room holds no message. */
  cursor: z.string(),
  /** With `after`: the time of the oldest message. Any older one that a device holds has expired. */
  keptSince: z.optional(instant),
});
export type ChatHistory = z.output<typeof history>;

const isVisible = (content: string) => /[^\s\p{Cf}]/u.test(content);

const access = 'sys:chat:join';

export const chatApi = {
  /** With neither `before` nor `after`, the latest. */
  history: {
    method: 'GET',
    path: '/chat/messages',
    access,
    feature: 'chat',
    query: historyQuery,
    result: history,
  },
  send: {
    method: 'POST',
    path: '/chat/messages',
    access,
    feature: 'chat',
    body: creating(
      z.object({ content: remark(limits.chatChars).check(z.refine(isVisible, problem('required'))) }),
    ),
    result: created,
  },
  /** Someone else's message also needs `sys:chat:moderate`. */
  remove: {
    method: 'DELETE',
    path: '/chat/messages/:id',
    access,
    feature: 'chat',
    params: idParams,
    result: nothing,
  },
  /** The connected users who may join, by name. `total` counts past the end of the list. */
  online: {
    method: 'GET',
    path: '/chat/online',
    access,
    feature: 'chat',
    result: z.object({ list: z.array(person), total: z.number() }),
  },
} as const satisfies Record<string, Endpoint>;
