import { useQuery } from '@tanstack/react-query';
import { type Dictionary, dictionaryApi } from '#contract/dictionaries';
import { recordTypeApi } from '#contract/record-types';
import { designerApi } from '#contract/type-designer';
import { call } from '@/api/client';
import { inLanguage, useLanguage } from '@/i18n/messages';
import { useAllRows } from '@/offline/list-hooks';
import { storedQuery } from '@/sync/queries';

export const typesQuery = storedQuery(['record-types', 'all'], (signal) =>
  call(recordTypeApi.list, {}, { signal }),
);

const dictionariesQuery = storedQuery(['dictionaries', 'for-types'], (signal) =>
  call(dictionaryApi.options, {}, { signal }),
);

/** Those that a choice can use. Their English names are known only to a user who may list them. */
export function useDictionaries() {
  const language = useLanguage();
  const listed = useAllRows<Dictionary>('dictionaries').rows;
  return (useQuery(dictionariesQuery).data?.data ?? []).map(({ value, label }) => ({
    value,
    label: inLanguage(language, label, listed?.find(({ dictCode }) => dictCode === value)?.nameEn),
  }));
}

/** The roles, each with what it may do with this type. Without a key they are those for a new type. */
export const grantsQuery = (key: string | undefined) =>
  storedQuery(['record-types', 'grants', key ?? null], async (signal) => {
    if (key) return (await call(recordTypeApi.get, { params: { key } }, { signal })).grants;
    return call(designerApi.roles, {}, { signal });
  });
