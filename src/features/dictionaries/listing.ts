import type { Dictionary, DictionaryQuery } from '#contract/dictionaries';
import type { Item, ItemQuery } from '#contract/dictionary-items';
import type { Listing } from '@/offline/select';

export const dictionaryListing: Listing<Dictionary, DictionaryQuery> = {
  defaultOrder: { field: 'createTime', direction: 'DESC' },
  searched: ({ name, nameEn, dictCode }) => [name, nameEn, dictCode],
  filter:
    ({ status }) =>
    (row) =>
      status === undefined || row.status === status,
};

export const itemListing: Listing<Item, ItemQuery & { dictCode: string }> = {
  defaultOrder: { field: 'sort', direction: 'ASC' },
  searched: ({ label, labelEn, value }) => [label, labelEn, value],
  filter:
    ({ status, dictCode }) =>
    (row) =>
      (status === undefined || row.status === status) && row.dictCode === dictCode,
};
