import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { idParams, instant, nothing } from './fields';
import { listQuery, pageOf } from './lists';

const device = z.object({
  id: z.string(),
  /** Where it signed in from. */
  ip: z.string(),
  browser: z.string(),
  os: z.string(),
  createTime: instant,
  /** To the minute. */
  lastSeenAt: instant,
  /** Whether it is the caller's present session. */
  current: z.boolean(),
});
export type Device = z.output<typeof device>;

const session = z.extend(device, {
  userId: z.string(),
  username: z.string(),
  nickname: z.string(),
  avatar: z.string(),
  deptId: z.nullable(z.string()),
  deptName: z.nullable(z.string()),
  /** Its user holds rights that the caller lacks, so the caller cannot end it. */
  stronger: z.boolean(),
});
export type Session = z.output<typeof session>;

export const sessionSorts = ['nickname', 'deptName', 'createTime', 'lastSeenAt'] as const;

/** Unsorted, the last seen come first. `keywords` searches username, nickname and address. */
const sessionQuery = z.object(listQuery(sessionSorts));
export type SessionQuery = z.output<typeof sessionQuery>;

export const sessionApi = {
  mine: {
    method: 'GET',
    path: '/user/sessions',
    access: 'signed-in',
    feature: 'sessions',
    result: z.array(device),
  },
  page: {
    method: 'GET',
    path: '/sessions/page',
    access: 'sys:session:query',
    feature: 'sessions',
    query: sessionQuery,
    result: pageOf(session),
  },
  /** Someone else's also needs `sys:session:delete`. */
  end: {
    method: 'DELETE',
    path: '/sessions/:id',
    access: 'signed-in',
    feature: 'sessions',
    params: idParams,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
