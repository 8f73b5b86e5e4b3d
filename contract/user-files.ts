import * as z from 'zod/mini';
import { id } from './fields';
import { listFiles } from './sheets/list-files';
import { userList } from './users';

/** Scripts may read these by their place, so any other field comes after them. */
const releasedColumns = 'username nickname gender mobile email roleIds deptId status createTime'.split(' ');

export const userFiles = listFiles(userList, {
  path: '/user',
  permissions: { import: 'sys:user:import', update: 'sys:user:edit', export: 'sys:user:export' },
  columns: [...new Set([...releasedColumns, ...userList.fields.map((field) => field.id)])].filter(
    (one) => one !== 'avatar',
  ),
  // For new users whose row names no department, or no role.
  importQuery: { deptId: z.optional(id), roleId: z.optional(id) },
});

export const userFileApi = userFiles.api;
