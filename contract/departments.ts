import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { idList, idParams, nothing } from './fields';
import { sortField, statusField } from './fields/common';
import { option } from './lists';
import { describeList } from './records/list';
import { syncEndpoint } from './sync';
import type { Nested } from './tree';
import { created, creating, deleting, updating } from './writes';

export const departmentList = describeList({
  resource: 'departments',
  access: 'sys:dept:query',
  name: { en: 'Departments', zh: '部门' },
  noun: { en: 'department', zh: '部门' },
  titleField: 'name',
  order: { field: 'sort', direction: 'ASC' },
  fields: [
    { id: 'name', kind: 'text', label: { en: 'Name', zh: '名称' }, required: true, names: 'thing' },
    {
      id: 'code',
      kind: 'text',
      label: { en: 'Code', zh: '编码' },
      help: { en: 'Short and unique, such as OPS-N.', zh: '简短且唯一，如 OPS-N。' },
      required: true,
      format: 'identifier',
      unique: true,
      whenTaken: { en: 'Another department has this code', zh: '该部门编号已被使用' },
    },
    {
      id: 'parentId',
      kind: 'department',
      label: { en: 'Parent department', zh: '上级部门' },
      required: true,
      listed: false,
    },
    { ...sortField, help: { en: 'Lower numbers come first.', zh: '数字越小越靠前。' } },
    statusField,
  ],
});

export const departmentForm = departmentList.form;
export type DepartmentForm = z.output<typeof departmentForm>;

const department = departmentList.row;
export type Department = z.output<typeof department>;

const departmentNode: z.ZodMiniType<Nested<Department>> = z.extend(department, {
  children: z.array(z.lazy(() => departmentNode)),
});

/** The tree comes whole, with siblings in the list's order. */
const departmentQuery = z.pick(departmentList.query, { keywords: true, status: true });
export type DepartmentQuery = z.output<typeof departmentQuery>;

export const departmentApi = {
  tree: {
    method: 'GET',
    path: '/dept',
    access: departmentList.access,
    query: departmentQuery,
    result: z.array(departmentNode),
  },
  sync: syncEndpoint('departments', departmentList.access, department),
  /** The enabled departments, as a tree. */
  options: { method: 'GET', path: '/dept/options', access: 'signed-in', result: z.array(option) },
  form: {
    method: 'GET',
    path: '/dept/:id/form',
    access: 'sys:dept:edit',
    params: idParams,
    result: z.extend(departmentForm, { id: z.string() }),
  },
  create: {
    method: 'POST',
    path: '/dept',
    access: 'sys:dept:add',
    body: creating(departmentForm),
    result: created,
  },
  update: {
    method: 'PUT',
    path: '/dept/:id',
    access: 'sys:dept:edit',
    params: idParams,
    body: updating(departmentForm),
    result: created,
  },
  /** Descendants go too. Refused while any of them has people. */
  remove: {
    method: 'DELETE',
    path: '/dept/:ids',
    access: 'sys:dept:delete',
    params: z.object({ ids: idList }),
    body: deleting,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
