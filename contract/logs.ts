import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { id, idParams, instant, nothing, text } from './fields';
import { download, fileFormat } from './files';
import { wordingOf } from './language';
import { limits } from './limits';
import { dayRange, keywords, listQuery, pageOf, timeZone } from './lists';
import { problem } from './problem';
import { recordKinds } from './records/registry';

/** The heading under which the log files a kind of record. */
export const moduleName = (module: string) => wordingOf(recordKinds.get(module)?.name ?? { en: module });

/** `module`, `content` and `reason` are in the reader's language. */
const logEntry = z.object({
  id: z.string(),
  createTime: instant,
  module: z.string(),
  content: z.string(),
  /** A name; empty for a sign-in to an account that does not exist. */
  operator: z.string(),
  requestUri: z.string(),
  ip: z.string(),
  /** Only other servers of this API place an address. */
  region: z.nullish(z.string()),
  browser: z.string(),
  os: z.string(),
  /** Milliseconds. */
  executionTime: z.number(),
  username: z.optional(z.string()),
  outcome: z.optional(z.enum(['success', 'failure'])),
  /** Why it was refused. */
  reason: z.nullish(z.string()),
  /** When the user made a change that reached the server later. The device's word. */
  madeAt: z.nullish(instant),
  /** The name that the session's device had at the time. */
  device: z.nullish(z.string()),
  /** The change came as a sealed parcel, so the address and the browser are its carrier's. */
  carried: z.optional(z.boolean()),
  /** On an entry that stands for several refusals: how many in all, and the time of the last. */
  repeated: z.nullish(z.object({ count: z.number(), until: instant })),
});
export type LogEntry = z.output<typeof logEntry>;

const fieldChange = z.object({ field: z.string(), label: z.string(), before: z.string(), after: z.string() });
export type FieldChange = z.output<typeof fieldChange>;

const logFilters = {
  /** In the heading, the operator, the address, the device, the record's name, a user's username and the changed values. */
  keywords,
  /** In their username or name. */
  operator: z.optional(text(64)),
  /** A kind of record, such as `users`. */
  module: z.optional(z.string().check(z.refine((module) => recordKinds.get(module), problem('choice')))),
  outcome: z.optional(z.enum(['success', 'failure'])),
  /** The history of one record. */
  recordId: z.optional(id),
  createTime: dayRange,
  tz: timeZone,
};
export type LogFilters = z.output<z.ZodMiniObject<typeof logFilters>>;

/** Unsorted, the newest come first. */
const logQuery = z.object({
  ...listQuery(['createTime', 'operator', 'module', 'ip', 'executionTime']),
  ...logFilters,
});
export type LogQuery = z.output<typeof logQuery>;

const exportQuery = z.extend(z.omit(logQuery, { pageNum: true, pageSize: true }), { format: fileFormat });
export type LogExportQuery = z.output<typeof exportQuery>;

const filterValue = z.union([text(200), z.number(), z.boolean()]);

/** A file that a device wrote from its own copy of a list, by that device's word. */
const deviceExport = z.object({
  resource: text(64),
  rows: z.int32().check(z.gte(0)),
  /** The parameters that the list's export would have had. */
  filters: z
    .record(
      z.string().check(z.regex(/^\w{1,64}$/)),
      z.union([filterValue, z.array(filterValue).check(z.maxLength(limits.idsInPath))]),
    )
    .check(z.refine((filters) => Object.keys(filters).length <= 100)),
});
export type DeviceExport = z.output<typeof deviceExport>;

/** A management change, as the dashboard tells it. `content` is in the reader's language. */
const recentChange = z.extend(
  z.pick(logEntry, { id: true, createTime: true, content: true, operator: true }),
  {
    recordId: z.nullable(z.string()),
  },
);
export type RecentChange = z.output<typeof recentChange>;

export const maxTrendDays = 366;

const day = z.iso.date(problem('day'));

/** One entry a day. `pvList` counts actions and `ipList` visitors, as docs/operator/log.md defines them. */
const trend = z.object({
  dates: z.array(z.string()),
  pvList: z.array(z.number()),
  ipList: z.array(z.number()),
});
export type Trend = z.output<typeof trend>;

/** "Uv" is visitors and "Pv" actions. A growth rate is a fraction, and 0 when yesterday had none. */
const visitStats = z.object({
  todayUvCount: z.number(),
  totalUvCount: z.number(),
  uvGrowthRate: z.number(),
  todayPvCount: z.number(),
  totalPvCount: z.number(),
  pvGrowthRate: z.number(),
  /** Up to the same clock time. Other servers of this API do not send these. */
  yesterdayUvCount: z.optional(z.number()),
  yesterdayPvCount: z.optional(z.number()),
});
export type VisitStats = z.output<typeof visitStats>;

export const logApi = {
  page: {
    method: 'GET',
    path: '/logs/page',
    access: 'sys:log:query',
    query: logQuery,
    result: pageOf(logEntry),
  },
  export: {
    method: 'GET',
    path: '/logs/export',
    access: 'sys:log:query',
    feature: 'spreadsheets',
    query: exportQuery,
    result: download,
  },
  noteExport: {
    method: 'POST',
    path: '/logs/exports',
    access: 'signed-in',
    feature: 'export-log',
    body: deviceExport,
    result: nothing,
  },
  entry: {
    method: 'GET',
    path: '/logs/:id',
    access: 'sys:log:query',
    feature: 'audit-log',
    params: idParams,
    result: z.extend(logEntry, {
      changes: z.array(fieldChange),
      /** Then `changes` are its count, format and filters, each as an `after`. */
      isExport: z.optional(z.boolean()),
    }),
  },
  recent: {
    method: 'GET',
    path: '/logs/recent',
    access: 'sys:log:query',
    feature: 'audit-log',
    result: z.array(recentChange),
  },
  trend: {
    method: 'GET',
    path: '/logs/visit-trend',
    access: 'signed-in',
    query: z.object({ startDate: day, endDate: day, tz: timeZone }),
    result: trend,
  },
  stats: {
    method: 'GET',
    path: '/logs/visit-stats',
    access: 'signed-in',
    query: z.object({ tz: timeZone }),
    result: visitStats,
  },
} as const satisfies Record<string, Endpoint>;
