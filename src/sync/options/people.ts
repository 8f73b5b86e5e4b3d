import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Person } from '#contract/options';
import { readingAs } from '#contract/text/pinyin';
import { keywordTest, searchableOf } from '#contract/text/search';
import { userApi } from '#contract/users';
import { call } from '@/api/client';
import { defineMessages, useText } from '@/i18n/messages';
import { useListPage, useRowsById, useShownPage } from '@/offline/list-hooks';
import { overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { type Listing, type ListQuery, selectPage } from '@/offline/select';
import { useCan } from '@/session/can';
import { storedQuery } from '../queries';
import { useDepartments } from './departments';
import { listOf } from './option-lists';
import { useAskedIds } from './use-asked-ids';

const messages = defineMessages('people', {
  disabled: ['Disabled', '已停用'],
  unlisted: ['No longer listed', '已不在列表中'],
});

/** A row of `people`, or of `users`, which also has those who are disabled. */
type Row = Person & { status?: number };

/** A person as a picker shows them. */
export interface PersonOption {
  value: string;
  label: string;
  /** The username and department, which tell namesakes apart. */
  path: string;
}

const isActive = (row: Row) => row.status !== 0;

const listing: Listing<Row, ListQuery<Row>> = {
  defaultOrder: { field: 'nickname', direction: 'ASC', thenBy: 'username' },
  searched: ({ nickname, username, deptName }) => [nickname, username, deptName ?? ''],
  filter: () => isActive,
  needsNoTotal: true,
};

const userOptions = storedQuery(['users', 'options'], (signal) => call(userApi.options, {}, { signal }));

const toRows = ({ data }: { data: Awaited<ReturnType<typeof call<typeof userApi.options>>> }): Row[] =>
  data.map((option) => ({
    id: option.value,
    nickname: option.label,
    username: option.username ?? '',
    deptId: option.deptId ?? null,
    deptName: option.deptName ?? null,
    pinyin: readingAs('nickname', option, 'label'),
  }));

/** `/user/options`, for a device that lacks the list, as it always does with another vendor's server. */
function useFetchedPeople(enabled: boolean) {
  const { data, isError } = useQuery({ ...userOptions, enabled, select: enabled ? toRows : nobody });
  return { rows: enabled ? data : undefined, failed: enabled && isError };
}
const nobody = (): Row[] => [];

/** Returns the function that words a row. */
function useOptionOf() {
  const t = useText(messages);
  const departments = useDepartments();
  return (row: Row): PersonOption => ({
    value: row.id,
    label: row.nickname,
    path: [row.username, departments.nameOf(row.deptId) ?? row.deptName, row.status === 0 && t('disabled')]
      .filter(Boolean)
      .join(' · '),
  });
}

/** How many matches a search offers. Nobody scrolls through more, when typing another letter is quicker. */
export const mostOffered = 200;

/** What a picker opens with. The device stores this page, to offer it while a large list is being read. */
const firstPeople = { pageNum: 1, pageSize: mostOffered, keywords: '' };

/** Has the list read ahead, for a form whose picker may appear later. A large one takes a second or two. */
export function usePeopleAhead() {
  useListPage(listOf('people', useCan()), firstPeople, listing, { remember: true });
}

function useStoredFirstPeople(resource: string, enabled: boolean) {
  const stored = useShownPage<Row>(resource, enabled ? firstPeople : undefined);
  const changes = useChangesAfter(stored?.seen ?? 0, resource);
  return stored && overlay(stored.data.list, changes).filter(isActive);
}

/**
 * The first active people, by name, whose name, username or department has what was typed, apart from those in
 * `except`. `rest` says why there may be others.
 */
export function usePeopleSearch(typed: string, except: readonly string[] = []) {
  const pageSize = mostOffered + except.length;
  const query = useMemo(() => ({ ...firstPeople, pageSize, keywords: typed }), [pageSize, typed]);
  const resource = listOf('people', useCan());
  const kept = useListPage(resource, query, listing, { remember: !typed && except.length === 0 });
  const standIn = useStoredFirstPeople(resource, kept.opening);
  const fetched = useFetchedPeople(!kept.page && !kept.opening);
  const page = kept.page ?? (fetched.rows && selectPage(fetched.rows, query, listing));
  const optionOf = useOptionOf();

  // The last page stays until the next is there. Enter must not pick from it someone who no longer matches.
  const test = keywordTest(typed);
  const rows = page?.list ?? standIn ?? [];
  const matches = rows.filter((row) => !test || test(searchableOf(row, listing.searched(row))));
  const taken = new Set(except);
  const options = matches.filter(({ id }) => !taken.has(id)).map(optionOf);

  function rest(): 'unreachable' | 'loading' | 'moreOptions' | undefined {
    if (!page) return fetched.failed ? 'unreachable' : 'loading';
    if (matches.length < page.list.length) return 'loading';
    return page.total > page.list.length ? 'moreOptions' : undefined;
  }
  return { options, rest: rest() };
}

/**
 * Returns the function that words each of these people. It gives nothing until they have been looked up, and
 * `fallbackLabel`, or else "No longer listed", for one who was deleted or is out of the user's sight.
 * @example const driver = usePeopleById([driverId])(driverId)?.label;
 */
export function usePeopleById(ids: readonly string[], fallbackLabel?: string) {
  const t = useText(messages);
  const kept = useRowsById<Row>(listOf('people', useCan()), ids);
  const fetched = useFetchedPeople(ids.length > 0 && !kept.rows && !kept.opening).rows;
  const fetchedById = useMemo(() => fetched && new Map(fetched.map((row) => [row.id, row])), [fetched]);
  const rows = kept.rows ?? fetchedById;
  const optionOf = useOptionOf();

  return (id: string): PersonOption | undefined => {
    const row = rows?.get(id);
    return row ? optionOf(row) : rows && { value: id, label: fallbackLabel ?? t('unlisted'), path: '' };
  };
}

/** A person in one line, such as "Ana Silva (ana · North)"; dots until they have been looked up. */
export function fullNameOf(person: PersonOption | undefined) {
  if (!person) return '…';
  return person.path ? `${person.label} (${person.path})` : person.label;
}

/**
 * Like `usePeopleById`, for a component that learns the ids only as it draws. Asking about a new one has it looked
 * up, and the component drawn again.
 */
export function usePersonLookup() {
  const { ids, ask } = useAskedIds();
  const personOf = usePeopleById(ids);
  return (id: string) => (ask(id) ? personOf(id) : undefined);
}
