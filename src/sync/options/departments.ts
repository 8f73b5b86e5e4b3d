import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { type Department, departmentApi } from '#contract/departments';
import { distinctNames } from '#contract/distinct-names';
import type { Option } from '#contract/lists';
import { dataScopes } from '#contract/roles';
import { readingAs } from '#contract/text/pinyin';
import { nest, type Nested, rootId } from '#contract/tree';
import { call } from '@/api/client';
import { useAllRows } from '@/offline/list-hooks';
import { type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { sortRows } from '@/offline/select';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { storedQuery } from '../queries';
import { untangle } from '../untangle';
import { listOf } from './option-lists';

/** Only those who may list departments know their codes and the disabled ones. */
export type KnownDepartment = Marked<
  Pick<Department, 'id' | 'parentId' | 'name' | 'sort' | 'pinyin'> &
    Partial<Pick<Department, 'code' | 'status'>>
>;

/** The departments that a user can name. One is shared by all components, and works out only what they ask for. */
export class Departments {
  #rows?: readonly KnownDepartment[];
  #tree?: Nested<KnownDepartment>[];
  #byId?: ReadonlyMap<string, KnownDepartment>;
  #names?: ReadonlyMap<string, string>;
  readonly #unsorted: readonly KnownDepartment[];

  constructor(rows: readonly KnownDepartment[]) {
    this.#unsorted = untangle(rows);
  }

  /** Siblings are in their order. */
  get rows() {
    return (this.#rows ??= sortRows(this.#unsorted, { field: 'sort', direction: 'ASC' }));
  }

  get tree() {
    return (this.#tree ??= nest(this.rows));
  }

  get byId() {
    return (this.#byId ??= new Map(this.#unsorted.map((row) => [row.id, row])));
  }

  /** A department's name, with as much of its path as tells it from others of that name. */
  nameOf = (id: string | null | undefined) => (this.#names ??= distinctNames(this.#unsorted)).get(id ?? '');
}

/** Only someone who sees every department may put one at the top. Another vendor's server tells no scope. */
export const useMayUseTopLevel = () => (useMe().dataScope ?? dataScopes.everything) === dataScopes.everything;

const shared = new WeakMap<object, Departments>();

const toRows = (options: readonly Option[], parentId = rootId): KnownDepartment[] =>
  options.flatMap(({ value, label, children, ...option }, sort) => [
    { id: value, parentId, name: label, pinyin: readingAs('name', option, 'label'), sort },
    ...toRows(children ?? [], value),
  ]);

const departmentOptions = storedQuery(['departments', 'options'], (signal) =>
  call(departmentApi.options, {}, { signal }),
);

/**
 * The departments within the user's scope, with unsent changes. They come from the device's list, or while it has
 * none, as with another vendor's server, from `/dept/options`.
 * @example const name = useDepartments().nameOf(user.deptId);
 */
export function useDepartments() {
  const { rows: kept, opening } = useAllRows<KnownDepartment>(listOf('departments', useCan()));
  const enabled = !kept && !opening;
  const answer = useQuery({ ...departmentOptions, staleTime: Infinity, enabled }).data;
  const changes = useChangesAfter(answer?.seen ?? 0, 'departments');
  const options = kept ? undefined : answer?.data;
  const fetched = useMemo(
    () => overlay(toRows(options ?? []), changes, { subset: true }),
    [options, changes],
  );

  const rows = kept ?? fetched;
  const departments = shared.get(rows) ?? new Departments(rows);
  shared.set(rows, departments);
  return departments;
}
