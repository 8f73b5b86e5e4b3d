import type { Reader, Target } from '#contract/fields/kind';
import { targetOf, type Values } from '#contract/fields/values';
import type { List } from '#contract/records/list';
import { recordKinds } from '#contract/records/registry';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import { useRowsById } from '@/offline/list-hooks';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { useDepartments } from '@/sync/options/departments';
import { listOf } from '@/sync/options/option-lists';
import { useAskedIds } from '@/sync/options/use-asked-ids';
import { useDictionary } from '@/sync/options/use-dictionary';

/** Gives the name for an id: nothing if the device has none, and null while it is still looking. */
type Lookup = (id: string, options: { distinct: boolean }) => string | null | undefined;

function useRecordLookup(resource: string, nameOf: (row: Values, distinct: boolean) => string): Lookup {
  const { ids, ask } = useAskedIds();
  const { rows, opening } = useRowsById<Values & { id: string }>(resource, ids);
  return (id, { distinct }) => {
    if (!ask(id) || opening) return null;
    const row = rows?.get(id);
    return row && nameOf(row, distinct);
  };
}

/** The hook that looks up the names for one kind of target. A record type's people and departments are `byName`. */
function lookupFor(target: Target, byName: boolean): () => Lookup {
  if ('dictionary' in target)
    return function useLabels() {
      const { find } = useDictionary(target.dictionary);
      return (value) => find(value)?.label ?? value;
    };
  if (byName && (target.resource === 'departments' || target.resource === 'users'))
    return function useNamesAlone() {
      const resource = target.resource === 'users' ? 'people-names' : 'department-names';
      const lookup = useRecordLookup(resource, ({ nickname, name }) => String(nickname ?? name));
      const me = useMe();
      // The list need not hold the user, whose name their own unsent work shows.
      return (id, options) => (id === me.userId ? me.nickname : lookup(id, options));
    };
  if (target.resource === 'departments')
    return function useDepartmentNames() {
      return useDepartments().nameOf;
    };
  if (target.resource === 'users')
    return function usePersonNames() {
      return useRecordLookup(listOf('people', useCan()), ({ nickname, username }, distinct) =>
        distinct ? `${String(nickname)} (${String(username)})` : String(nickname),
      );
    };
  return function useRecordNames() {
    return useRecordLookup(target.resource, (row) =>
      String(row[recordKinds.get(target.resource)?.titleField ?? 'id']),
    );
  };
}

const keyOf = (target: Target) =>
  'dictionary' in target ? `dictionary ${target.dictionary}` : target.resource;

interface Options {
  /** What the server sent with a row, for the records that the device has no name for. */
  names?: Partial<Record<string, string>> | undefined;
  /** Tells people of one name apart, as the two sides of a conflict must. */
  distinct?: boolean;
}

/**
 * Makes the hook with which a component puts the values of these fields into words, from what the device holds.
 *
 * @example
 * const useReader = readerHookOf(vehicleList.fields);
 * const text = textOf(field, row.driver, useReader()({ names: row.names }));
 */
export function readerHookOf(fields: List['fields']) {
  const targets = new Map(fields.flatMap((field) => targetOf(field) ?? []).map((one) => [keyOf(one), one]));
  const byName = fields.some((field) => 'among' in field);
  const hooks = [...targets].map(([key, target]) => [key, lookupFor(target, byName)] as const);

  return function useReader() {
    const t = useText(common);
    const language = useLanguage();
    const { locale } = useFormat();
    // These are hooks. They are fixed for the life of this one, so every render calls the same in the same order.
    const lookups = new Map(hooks.map(([key, hook]) => [key, hook()]));

    return ({ names, distinct = false }: Options = {}): Reader => ({
      language,
      locale,
      nameOf(target, id) {
        const name = lookups.get(keyOf(target))?.(id, { distinct });
        return name ?? names?.[id] ?? (name === null ? '…' : t('unlisted'));
      },
    });
  };
}
