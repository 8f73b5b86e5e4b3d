import { v7 as uuid } from 'uuid';
import { type DepartmentForm, departmentForm } from '#contract/departments';
import { fold } from '#contract/fold';
import { holds } from '#contract/permissions';
import { dataScopes } from '#contract/roles';
import { departmentTerm, departmentTerms, termKey } from '#contract/sheets/terms';
import { rootId } from '#contract/tree';
import { attempt } from '../db/attempt';
import { hasRow } from '../db/paging';
import type { SignedInCall, WriteCall } from '../http/route';
import { departmentsInScope } from '../modules/access/scope';
import { createDepartment } from '../modules/departments/service';
import { validated } from '../refusal';

export type Departments = Awaited<ReturnType<typeof loadDepartments>>;

export const partsOfPath = (path: string) => path.split(/[/>\\／]/).flatMap((name) => name.trim() || []);

/** The tree as an import sees it: the stored departments, and those that the import adds as it goes. */
export async function loadDepartments({ db, actor }: SignedInCall) {
  const stored = await db
    .selectFrom('departments')
    .select(['id', 'parentId', 'name', 'code', 'status'])
    .execute();
  const terms = departmentTerms(stored);
  const seen = await db.selectFrom('departments').select('id').where(departmentsInScope(actor)).execute();
  const inScope = new Set(seen.map(({ id }) => id));
  const disabled = new Set(stored.filter(({ status }) => status === 0).map(({ id }) => id));
  const open = [...inScope].filter((id) => !disabled.has(id));
  const codes = new Set(stored.map(({ code }) => fold(code)));
  const placeOf = (parentId: string, name: string) => `${parentId} ${termKey(name)}`;
  const byPlace = new Map(stored.map(({ id, parentId, name }) => [placeOf(parentId, name), id]));

  /** New ones, which may not be stored: a dry run undoes each batch, and one for an unknown name waits for its row. */
  const planned = new Map<string, Pick<DepartmentForm, 'name' | 'parentId'> & Partial<DepartmentForm>>();
  const madeForNames = new Set<string>();
  let lastNumber = 0;

  /** Not the name: a code wins over any name, and would hide that two departments share theirs. */
  function freeCode() {
    while (codes.has(fold(`DEPT-${lastNumber + 1}`))) lastNumber++;
    return `DEPT-${lastNumber + 1}`;
  }

  /** All in the caller's scope that a name, a code or a path can mean. Some systems write a path with hyphens. */
  function find(text: string) {
    const spellings = [text, partsOfPath(text).join('/'), text.replaceAll(/ ?- ?/g, '/')];
    const found = spellings.map((one) => terms.find(one).filter(({ value }) => inScope.has(value)));
    return found.find((meant) => meant.length > 0) ?? [];
  }

  function pathOf(id: string): string {
    const { name, parentId } = planned.get(id) ?? {};
    if (!name || !parentId) return terms.label(id, 'en');
    return parentId === rootId ? name : `${pathOf(parentId)} / ${name}`;
  }

  /** Stores a planned department and those above it, as far as they are not there. */
  async function ensure(call: WriteCall, id: string) {
    const wanted = planned.get(id);
    if (!wanted || (await hasRow(call.db, 'departments', id))) return;
    await ensure(call, wanted.parentId);
    const form = validated(departmentForm, { code: freeCode(), ...wanted });
    await attempt(call, (part) => createDepartment(part, id, form));
    planned.set(id, form);
    codes.add(fold(form.code));
    if (!wanted.code) madeForNames.add(id);
  }

  return {
    find,
    freeCode,
    ensure,
    pathOf,
    nameOf: (id: string) => planned.get(id)?.name ?? terms.get(id)?.names[0]?.en ?? '',
    /** The caller's one enabled department, if they have no choice. */
    only: open.length === 1 ? open[0] : undefined,
    seesAll: actor.dataScope === dataScopes.everything,
    canCreate: holds(actor, 'sys:dept:add') && actor.dataScope !== dataScopes.department,
    isDisabled: (id: string) => disabled.has(id),
    isPlanned: (id: string) => planned.has(id),
    childNamed: (parentId: string, name: string) => byPlace.get(placeOf(parentId, name)),
    madeForNames: () => [...madeForNames].map(pathOf),

    /** The id that a path will have. It starts at the longest beginning that is known, or else `under` that one. */
    plan(path: string, under: string) {
      const names = partsOfPath(path).slice(0, 100);
      const known = names.map((_, at) => find(names.slice(0, at + 1).join('/')));
      const from = known.findLastIndex((meant) => meant.length === 1);
      return names.slice(from + 1).reduce((parentId, name) => {
        const place = placeOf(parentId, name);
        if (!byPlace.has(place)) {
          const id = uuid();
          byPlace.set(place, id);
          planned.set(id, { name, parentId });
        }
        return byPlace.get(place) ?? parentId;
      }, known[from]?.[0]?.value ?? under);
    },

    /** Lets later rows name a department that an earlier one has added or changed. */
    learn(id: string, form: DepartmentForm) {
      if (!terms.get(id)) planned.set(id, form);
      terms.add(departmentTerm({ id, ...form }, terms.get(form.parentId)));
      inScope.add(id);
      codes.add(fold(form.code));
      byPlace.set(placeOf(form.parentId, form.name), id);
    },
  };
}
