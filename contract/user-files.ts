import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { id, idParams } from './fields';
import { download, encoding, fileFormat, uploadTooLarge } from './files';
import { limits } from './limits';
import { listFiles } from './sheets/list-files';
import { userList, userQuery } from './users';

export const userFiles = listFiles(userList, {
  path: '/user',
  permissions: { import: 'sys:user:import', update: 'sys:user:edit', export: 'sys:user:export' },
  columns: [
    // Scripts may read columns by their place, so a new column goes last.
    'username',
    'nickname',
    'gender',
    'mobile',
    'email',
    'roleIds',
    'deptId',
    'status',
    'createTime',
    'employeeNumber',
    'jobTitle',
  ],
  // For new users whose row names no department, or no role.
  importQuery: { deptId: z.optional(id), roleId: z.optional(id) },
});

/** The columns of a roster, in the order of the template. */
export const rosterFields = [
  'username',
  'nickname',
  'gender',
  'mobile',
  'email',
  'roleIds',
  'deptId',
  'status',
] as const;
export type RosterField = (typeof rosterFields)[number];

const count = z.number();
const tally = { added: count, updated: count, unchanged: count, invalidCount: count };
export type Tally = Record<keyof typeof tally, number>;

const importRow = z.object({
  /** As a spreadsheet program numbers it. */
  row: count,
  outcome: z.enum(['added', 'updated', 'unchanged', 'rejected']),
  /** The cells as they were read. A column that the file lacks is absent. */
  values: z.partialRecord(z.enum(rosterFields), z.string()),
  errors: z.array(z.object({ field: z.optional(z.enum(rosterFields)), message: z.string() })),
});
export type ImportRow = z.output<typeof importRow>;

/** All that other servers of this API answer. */
const plainResult = z.object({
  code: z.string(),
  validCount: count,
  invalidCount: count,
  /** One for each bad row. */
  messageList: z.array(z.string()),
});
export type PlainImportResult = z.output<typeof plainResult>;

const importResult = z.extend(plainResult, {
  id: z.string(),
  ...tally,
  /** Every bad row and the first good ones, in the file's order. */
  rows: z.array(importRow),
  /** Headings that name no field of a user. */
  ignoredColumns: z.array(z.string()),
  /** Empty after a dry run. */
  newUsers: z.array(z.object({ id: z.string(), username: z.string(), nickname: z.string() })),
});
export type ImportResult = z.output<typeof importResult>;

const importProgress = z.object({
  /** A stopped import keeps the rows that it has counted. */
  state: z.enum(['running', 'finished', 'stopped']),
  /** Null until the file has been read. */
  total: z.nullable(count),
  ...tally,
});
export type ImportProgress = z.output<typeof importProgress>;

const yesOrNo = z._default(z.stringbool(), false);

const importQuery = z.object({
  /** Under which the progress and the bad rows can be asked for. */
  id: z.optional(z.uuid().check(z.toLowerCase())),
  /** Checks every row and saves none. */
  dryRun: yesOrNo,
  /** Lets a row change the user who has its username. Needs `sys:user:edit`. */
  update: yesOrNo,
  /** Of a CSV file. */
  encoding,
  /** For new users whose row names no department. */
  deptId: z.optional(id),
});
export type ImportQuery = z.output<typeof importQuery>;

const exportQuery = z.extend(z.omit(userQuery, { pageNum: true, pageSize: true }), { format: fileFormat });
export type UserExportQuery = z.output<typeof exportQuery>;

const formatQuery = z.object({ format: fileFormat });

export const userFileApi = {
  template: {
    method: 'GET',
    path: '/user/template',
    access: 'sys:user:import',
    query: formatQuery,
    result: download,
  },
  export: {
    method: 'GET',
    path: '/user/export',
    access: 'sys:user:export',
    query: exportQuery,
    result: download,
  },
  import: {
    method: 'POST',
    path: '/user/import',
    access: 'sys:user:import',
    query: importQuery,
    upload: { bytes: limits.uploadBytes, tooLarge: uploadTooLarge },
    result: importResult,
  },
  progress: {
    method: 'GET',
    path: '/user/import/:id',
    access: 'sys:user:import',
    feature: 'spreadsheets',
    params: idParams,
    result: importProgress,
  },
  /** The bad rows with their reasons, as a roster to fix and import. */
  rejected: {
    method: 'GET',
    path: '/user/import/:id/rejected',
    access: 'sys:user:import',
    feature: 'spreadsheets',
    params: idParams,
    query: formatQuery,
    result: download,
  },
} as const satisfies Record<string, Endpoint>;
