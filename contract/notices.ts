import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import {
  flag,
  id,
  idList,
  idParams,
  instant,
  integer,
  nothing,
  oneOf,
  optional,
  remark,
  requiredText,
  text,
} from './fields';
import { download } from './files';
import { limits } from './limits';
import { dayRange, keywords, listQuery, pageOf, timeZone } from './lists';
import { readerExportQuery, readerPage, readerQuery } from './notice-readers';
import { problem } from './problem';
import { isBlank } from './rich-text';
import { syncEndpoint } from './sync';
import { readings } from './text/pinyin';
import { formEndpoints, deleting } from './writes';

export const publishStates = { draft: 0, published: 1, revoked: -1 } as const;
export type PublishState = (typeof publishStates)[keyof typeof publishStates];

export const targets = { everyone: 1, chosen: 2 } as const;

/** The value of the dictionary `notice_level` for which a notice stands out. */
export const highLevel = 'H';

export const isUrgent = ({ level, requiresAck }: { level: string; requiresAck?: 0 | 1 | undefined }) =>
  level === highLevel || requiresAck === 1;

/** A set of ids. Absent and null mean none. */
const chosenIds = z.pipe(
  z.pipe(
    z.nullish(z.array(z.unknown())),
    z.transform((ids) => ids ?? []),
  ),
  z.array(id).check(
    z.maxLength(limits.chosenRecipients),
    z.overwrite((ids) => [...new Set(ids)].toSorted()),
  ),
);

/** Each field by itself. `checkedNoticeForm` also wants someone chosen where the target says so. */
export const noticeForm = z.object({
  title: requiredText(50),
  /** HTML. */
  content: remark(limits.noticeChars).check(z.refine((html) => !isBlank(html), problem('required'))),
  /** A value of the dictionary `notice_type`. */
  type: integer(0, 999_999),
  /** A value of the dictionary `notice_level`. */
  level: optional(text(50)),
  targetType: z._default(oneOf(Object.values(targets)), targets.everyone),
  targetUserIds: chosenIds,
  /** Each stands for its people, and those of the departments below it. */
  targetDeptIds: chosenIds,
  targetRoleIds: chosenIds,
  /** Each recipient is asked to acknowledge it. */
  requiresAck: z._default(flag, 0),
});
export type NoticeForm = z.output<typeof noticeForm>;

/** A notice for chosen recipients goes to everyone whom any of these takes in. */
export type Chosen = Pick<NoticeForm, 'targetUserIds' | 'targetDeptIds' | 'targetRoleIds'>;
export const nobodyChosen: Chosen = { targetUserIds: [], targetDeptIds: [], targetRoleIds: [] };
export const chosenIn = (form: Chosen) => [
  ...form.targetDeptIds,
  ...form.targetRoleIds,
  ...form.targetUserIds,
];

export const checkedNoticeForm = noticeForm.check(
  z.refine<NoticeForm>((form) => form.targetType === targets.everyone || chosenIn(form).length > 0, {
    ...problem('recipients'),
    path: ['targetUserIds'],
  }),
);

const publishStatus = oneOf(Object.values(publishStates));

const publication = {
  publisherName: z.nullable(z.string()),
  pinyin: readings,
  publishTime: z.nullable(instant),
};

const notice = z.extend(noticeForm, {
  id: z.string(),
  publishStatus,
  ...publication,
  /** How many have it, while it is published. Those who were disabled at the time do not. */
  recipientCount: z.nullish(z.number()),
  revokeTime: z.nullable(instant),
  createTime: instant,
  updateTime: instant,
});
export type Notice = z.output<typeof notice>;

/** Unsorted, the last changed come first. `title` is another name for `keywords`, which searches it. */
const noticeQuery = z.object({
  ...listQuery([
    'title',
    'type',
    'level',
    'targetType',
    'publishStatus',
    'publisherName',
    'publishTime',
    'createTime',
    'updateTime',
  ]),
  title: keywords,
  publishStatus: z.optional(publishStatus),
  publishTime: dayRange,
  tz: timeZone,
});
export type NoticeQuery = z.output<typeof noticeQuery>;

export const noticeApi = {
  page: {
    method: 'GET',
    path: '/notices/page',
    access: 'sys:notice:query',
    query: noticeQuery,
    result: pageOf(notice),
  },
  sync: syncEndpoint('notices', 'sys:notice:query', notice),
  // A notice cannot be edited or deleted while it is published.
  ...formEndpoints('/notices', 'sys:notice', noticeForm),
  /** How many would get it if the caller published it now, and how many of its departments and roles are `deleted`, if any. */
  audience: {
    method: 'GET',
    path: '/notices/:id/audience',
    access: 'sys:notice:publish',
    feature: 'notice-details',
    params: idParams,
    result: z.object({ count: z.number(), deleted: z.optional(z.number()) }),
  },
  /** Fixes the recipients, all unread. With `base`, refused if the notice is no longer what its publisher saw. */
  publish: {
    method: 'PUT',
    path: '/notices/:id/publish',
    access: 'sys:notice:publish',
    params: idParams,
    body: deleting,
    bodyFeature: 'queued-writes',
    result: nothing,
  },
  /** Refused if a recipient is outside the caller's scope. */
  revoke: {
    method: 'PUT',
    path: '/notices/:id/revoke',
    access: 'sys:notice:revoke',
    params: idParams,
    result: nothing,
  },
  /** Tells the outstanding recipients again, and says how many they are. Refused as revoking is, and soon after another. */
  remind: {
    method: 'POST',
    path: '/notices/:id/remind',
    access: 'sys:notice:publish',
    feature: 'urgent-notices',
    params: idParams,
    result: z.object({ count: z.number() }),
  },
  /**
   * Lists the recipients in the caller's scope, with their totals in `departments`. `read`, `unread` and `acknowledged`
   * count all recipients, and `unlisted` those who match the filters, keywords aside, but are outside that scope.
   */
  readers: {
    method: 'GET',
    path: '/notices/:id/readers',
    access: 'sys:notice:query',
    feature: 'notice-details',
    params: idParams,
    query: readerQuery,
    result: readerPage,
  },
  exportReaders: {
    method: 'GET',
    path: '/notices/:id/readers/export',
    access: 'sys:notice:query',
    feature: 'urgent-notices',
    params: idParams,
    query: readerExportQuery,
    result: download,
  },
  /** The roles that a notice can name. Unlike `/roles/options`, these include those that the caller may not grant. */
  roles: {
    method: 'GET',
    path: '/notices/roles',
    access: ['sys:notice:query', 'sys:notice:add', 'sys:notice:edit'],
    feature: 'urgent-notices',
    result: z.array(z.object({ id: z.string(), name: z.string(), status: flag })),
  },
} as const satisfies Record<string, Endpoint>;

const heading = { id: z.string(), title: z.string(), type: z.number(), level: z.string(), ...publication };

const myNotice = z.object({
  ...heading,
  isRead: flag,
  /** Other servers send neither of these. */
  requiresAck: z.optional(flag),
  isAcknowledged: z.optional(flag),
  content: z.optional(z.string()),
});
export type MyNotice = z.output<typeof myNotice>;

/** Unsorted, the last published come first. */
const myQuery = z.object({
  ...listQuery(['title', 'type', 'level', 'publisherName', 'publishTime', 'isRead']),
  title: keywords,
  isRead: z.optional(flag),
  /** Only those that require acknowledgement and lack it, or only the others. */
  awaitsAck: z.optional(flag),
  withContent: z.optional(flag),
  /** Only this one. Unlike `detail`, asking does not mark it read. */
  id: z.optional(id),
});
export type MyNoticeQuery = z.output<typeof myQuery>;

const ofPublication = z.object({ publishTime: z.nullish(z.iso.datetime()) });

export const myNoticeApi = {
  page: {
    method: 'GET',
    path: '/notices/my-page',
    access: 'signed-in',
    query: myQuery,
    result: pageOf(myNotice),
  },
  sync: syncEndpoint('my-notices', 'signed-in', myNotice),
  /** For a recipient, for whom it is then read, or a manager of notices. */
  detail: {
    method: 'GET',
    path: '/notices/:id/detail',
    access: 'signed-in',
    params: idParams,
    result: z.object({ ...heading, content: z.string(), publishStatus }),
  },
  /** With `publishTime`, only that publication: a notice revoked and published again stays unread. */
  markRead: {
    method: 'PUT',
    path: '/notices/:ids/read',
    access: 'signed-in',
    feature: 'notice-details',
    params: z.object({ ids: idList }),
    body: ofPublication,
    result: nothing,
  },
  /** Also marks it read. `publishTime` is as for that. One that the caller lacks, or that does not ask for it, is passed over. */
  acknowledge: {
    method: 'PUT',
    path: '/notices/:id/acknowledge',
    access: 'signed-in',
    feature: 'urgent-notices',
    params: idParams,
    body: ofPublication,
    result: nothing,
  },
  markAllRead: { method: 'PUT', path: '/notices/read-all', access: 'signed-in', result: nothing },
} as const satisfies Record<string, Endpoint>;
