import { departmentFiles } from '#contract/department-files';
import { type Department, departmentApi } from '#contract/departments';
import type { Option } from '#contract/lists';
import { readingAs } from '#contract/text/pinyin';
import { flatten, nest, type Nested } from '#contract/tree';
import { formOf } from '../../db/merge';
import { exportRoute } from '../../exports/list-export';
import { wholeSelection } from '../../exports/selection';
import { merging, read, removing, write } from '../../http/route';
import { scopeKey } from '../access/scope';
import { changesSince } from '../sync/changes-since';
import { createDepartment, deleteDepartment, getDepartment, updateDepartment } from './service';
import { departmentTable, listDepartments, visibleDepartments } from './store';

const optionOf = ({ children, ...department }: Nested<Department>): Option => ({
  value: department.id,
  label: department.name,
  pinyin: readingAs('label', department, 'name'),
  children: children.length > 0 ? children.map(optionOf) : undefined,
});

export const departmentRoutes = [
  read(departmentApi.tree, async ({ db, actor, query }) => nest(await listDepartments(db, actor, query))),

  // Parents come before their children, so that the file imports back.
  exportRoute(departmentFiles, ({ db, actor, query }) =>
    wholeSelection(async () => flatten(nest(await listDepartments(db, actor, query)))),
  ),

  read(departmentApi.sync, ({ db, actor, query }) =>
    changesSince(db, query, {
      resource: 'departments',
      visible: visibleDepartments(db, actor),
      scopeKey: scopeKey(actor),
      present: (rows) => rows.map(departmentTable.present),
    }),
  ),

  read(departmentApi.options, async ({ db, actor }) =>
    nest(await listDepartments(db, actor, { status: 1 })).map(optionOf),
  ),

  read(departmentApi.form, async ({ db, actor, params }) =>
    formOf(departmentApi.form.result, await getDepartment(db, actor, params.id)),
  ),

  write(departmentApi.create, ({ body: { id, ...form }, ...call }) => createDepartment(call, id, form)),
  write(merging(departmentApi.update), (call) => updateDepartment(call, call.params.id, call.body)),
  write(departmentApi.remove, (call) => removing(call, (id, base) => deleteDepartment(call, id, base))),
];
