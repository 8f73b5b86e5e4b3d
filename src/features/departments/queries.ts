import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import * as z from 'zod/mini';
import { type Department, departmentApi, type DepartmentForm, departmentForm } from '#contract/departments';
import { distinctNames } from '#contract/distinct-names';
import type { Option } from '#contract/lists';
import { dataScopes } from '#contract/roles';
import { readingAs } from '#contract/text/pinyin';
import { nest, rootId } from '#contract/tree';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { treeOptions } from '@/manage/tree';
import { listParams } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import { type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { sortRows } from '@/offline/select';
import { useMe } from '@/session/session';
import { refetch, storedQuery } from '@/sync/queries';
import type { FormRead } from '@/sync/source';
import { untangle } from '@/sync/untangle';
import { departmentTexts } from './listing';
import { messages } from './messages';

export const departmentsView = {
  components: ['system/dept/index'],
  label: () => messages.t('plural'),
  search: z.object(listParams(['name', 'code', 'sort', 'status', 'createTime'])),
};

const departmentOptions = storedQuery(['departments', 'options'], (signal) =>
  call(departmentApi.options, {}, { signal }),
);

export const departmentOptionsRead: FormRead = {
  resource: 'departments',
  refetch: () => refetch(departmentOptions),
};

export type Unit = Marked<
  Pick<Department, 'id' | 'parentId' | 'name' | 'status' | 'sort' | 'pinyin'> & { code?: string }
>;

const toUnits = (options: readonly Option[] = [], parentId = rootId): Unit[] =>
  options.flatMap(({ value, label, children, ...option }, sort) => [
    {
      id: value,
      parentId,
      name: label,
      pinyin: readingAs('name', option, 'label'),
      status: 1 as const,
      sort,
    },
    ...toUnits(children, value),
  ]);

const inSiblingOrder = <Row extends Unit>(rows: readonly Row[]) =>
  sortRows(rows, { field: 'sort', direction: 'ASC' });

/**
 * The departments that the user can name, with unsent changes: from the snapshot, or for those who may
 * not list departments from the options, which any user gets.
 */
export function useDepartments() {
  const snapshot = useAllRows<Department>('departments').rows;
  const options = useQuery({ ...departmentOptions, staleTime: Infinity }).data;
  const changes = useChangesAfter(options?.seen ?? 0, 'departments');
  return useMemo(() => {
    const rows = inSiblingOrder(
      untangle<Unit>(snapshot ?? overlay(toUnits(options?.data), changes, { subset: true })),
    );
    const names = distinctNames(rows);
    return {
      rows,
      tree: nest(rows),
      byId: new Map(rows.map((row) => [row.id, row])),
      /** A department's name, with as much of its path as tells it from others of that name. */
      nameOf: (id: string | null | undefined) => names.get(id ?? ''),
    };
  }, [snapshot, options, changes]);
}

/** The departments as a picker's options, under names that still tell them apart once one is chosen. */
export function departmentChoices(
  { tree, nameOf }: ReturnType<typeof useDepartments>,
  isOffered: (unit: Unit) => boolean,
) {
  return treeOptions(tree, isOffered).map((option) => ({
    ...option,
    label: nameOf(option.value) ?? option.label,
  }));
}

/** Only someone who sees every department may put one at the top. Another vendor's server tells no scope. */
export const useMayUseTopLevel = () => (useMe().dataScope ?? dataScopes.everything) === dataScopes.everything;

export const departments: Collection<DepartmentForm> = {
  resource: 'departments',
  view: departmentsView,
  searched: departmentTexts,
  perm: departmentApi.tree.access,
  api: departmentApi,
  form: departmentForm,
  blank: { parentId: rootId, name: '', code: '', sort: 1, status: 1 },
  messages,
  formReads: [departmentOptionsRead],
  unique: 'code',
  nameOf: ({ name }) => name,
  needs: ({ parentId }) => [parentId],
  useNames() {
    const t = useText(messages);
    const { nameOf } = useDepartments();
    return { parentId: (id) => (id === rootId ? t('topLevel') : nameOf(id)) };
  },
};
