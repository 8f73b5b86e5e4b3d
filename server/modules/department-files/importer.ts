import type { Department, DepartmentForm } from '#contract/departments';
import { limits } from '#contract/limits';
import { holds } from '#contract/permissions';
import { termKey } from '#contract/sheets/terms';
import { rootId } from '#contract/tree';
import { attempt } from '../../db/attempt';
import { foldedKey } from '../../imports/cells/look-up';
import { levelParts, pathInLevels } from '../../imports/columns/levels';
import { partsOfPath } from '../../imports/departments';
import type { Importer, Line } from '../../imports/importer';
import { rowsSavedSingly } from '../../imports/record-importer';
import { wordsIn } from '../../spreadsheets/headings';
import { textOf } from '../../spreadsheets/sheet';
import { createDepartment, updateDepartment } from '../departments/service';
import { listDepartments } from '../departments/store';

const headings = {
  name: wordsIn(
    'Department name, Dept name, Department, Dept, Unit name, Org unit, 部门名称, 部门, 机构名称, 组织名称, Path, 部门路径',
  ),
  code: wordsIn(
    'Department code, Dept code, 部门编码, 部门编号, 机构编码, 组织编码, 编号, Department ID, Dept ID, 部门 ID, ID',
  ),
  parentId: wordsIn(
    `Parent, Parent code, Parent department code, Parent name, Parent department name, Parent dept, Parent unit,
    上级, 父部门, 上级部门名称, 上级部门编码, 上级部门编号, 上级编码, 上级机构, 上级组织, 父级, 上级部门 ID, 父部门 ID`,
  ),
  sort: wordsIn('Sort order, Order number, Order num, Position, 显示顺序, 显示排序, 顺序'),
};

/** Each row after those that its parent's cell may name, so that a file can be in any order. */
function parentsFirst<L extends Line>(lines: readonly L[]) {
  const named = new Map<string, L[]>();
  for (const line of lines) {
    for (const key of [line.cells.name, line.cells.code].map((cell) => termKey(textOf(cell))))
      if (key && named.get(key)?.push(line) === undefined) named.set(key, [line]);
  }
  const seen = new Set<L>();
  const ordered: L[] = [];
  function take(line: L, depth: number) {
    if (seen.has(line) || depth > 2 * limits.treeDepth) return;
    seen.add(line);
    const parent = textOf(line.cells.parentId);
    for (const key of [parent, partsOfPath(parent).at(-1) ?? ''].map(termKey))
      for (const above of named.get(key) ?? []) take(above, depth + 1);
    ordered.push(line);
  }
  for (const line of lines) take(line, 0);
  return ordered;
}

const sameName = {
  en: 'More than one department has this name. Give the row its code or its parent',
  zh: '有多个部门同名，请为该行填写编码或上级部门',
};
const twin = {
  en: 'Its parent already has a department of this name. Give the row a code to add another',
  zh: '其上级部门下已有同名部门。如需再添加一个，请为该行填写编码',
};

export const departmentImporter = (): Importer<Department> => ({
  headings,
  parts: levelParts('name'),
  mostRows: limits.importDepartments,
  batchRows: rowsSavedSingly,
  order: parentsFirst,
  fillsIn: ['code', 'parentId'],
  defaults: ({ departments }) => ({ code: departments.freeCode(), parentId: rootId }),

  /** A list of paths, in one column or in one for each level, needs no other column. */
  complete(cells) {
    const inLevels = !cells.name && pathInLevels(cells);
    if (!inLevels && (cells.code !== undefined || cells.parentId !== undefined)) return cells;
    const names = partsOfPath(inLevels || textOf(cells.name));
    if (!inLevels && names.length < 2) return cells;
    return { ...cells, name: names.pop(), parentId: names.join(' / ') || cells.parentId };
  },

  /** By its code or, if the row has none, by its name and its parent. */
  async find({ db, actor }, _lines, { departments }) {
    const all = holds(actor, 'sys:dept:query') ? await listDepartments(db, actor, {}) : [];
    // A dry run does not store what its earlier rows add, and must answer as the import will.
    const known = all.filter(({ id }) => !departments.isPlanned(id));
    const byCode = new Map(known.map((one) => [foldedKey(one.code), one]));
    const byId = new Map(known.map((one) => [one.id, one]));

    return ({ cells }) => {
      const [code, name, parent] = [textOf(cells.code), textOf(cells.name), textOf(cells.parentId)];
      if (code) return { key: foldedKey(code), stored: byCode.get(foldedKey(code)) };
      const parents = departments.find(parent).map(({ value }) => value);
      const [stored, another] = departments
        .find(name)
        .flatMap(({ value }) => byId.get(value) ?? [])
        .filter((one) => termKey(one.name) === termKey(name))
        .filter(({ parentId }) => !parent || parents.includes(parentId) || parent === parentId);
      return another ? { key: '', problem: sameName } : { key: stored ? foldedKey(stored.code) : '', stored };
    };
  },

  saver: (call, { departments }) => ({
    async put(values, { key, stored }) {
      const form = values as DepartmentForm;
      if (!key && departments.childNamed(form.parentId, form.name)) return { name: twin };
      const { id } = await attempt(call, (part) =>
        stored ? updateDepartment(part, stored.id, form) : createDepartment(part, undefined, form),
      );
      departments.learn(id, form);
      return {};
    },
  }),
});
