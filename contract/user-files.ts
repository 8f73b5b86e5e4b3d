import * as z from 'zod/mini';
import { id } from './fields';
import { listFiles } from './sheets/list-files';
import { userList } from './users';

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

export const userFileApi = userFiles.api;
