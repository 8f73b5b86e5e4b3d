import { dictionaryApi } from '#contract/dictionaries';
import { recordTypeApi } from '#contract/record-types';
import { designerApi } from '#contract/type-designer';
import { call } from '@/api/client';
import { storedQuery } from '@/sync/queries';

export const typesQuery = storedQuery(['record-types', 'all'], (signal) =>
  call(recordTypeApi.list, {}, { signal }),
);

export const dictionariesQuery = storedQuery(['dictionaries', 'for-types'], (signal) =>
  call(dictionaryApi.options, {}, { signal }),
);

/** The roles, each with what it may do with this type. Without a key they are those for a new type. */
export const grantsQuery = (key: string | undefined) =>
  storedQuery(['record-types', 'grants', key ?? null], async (signal) => {
    if (key) return (await call(recordTypeApi.get, { params: { key } }, { signal })).grants;
    return call(designerApi.roles, {}, { signal });
  });
