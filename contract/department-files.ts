import { departmentList } from './departments';
import { listFiles } from './sheets/list-files';

export const departmentFiles = listFiles(departmentList, {
  path: '/dept',
  permissions: { import: 'sys:dept:add', update: 'sys:dept:edit', export: departmentList.access },
  columns: ['name', 'code', 'parentId', 'sort', 'status'],
  feature: 'list-files',
});

export const departmentFileApi = departmentFiles.api;
