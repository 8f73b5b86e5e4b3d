import type { Dictionary, DictionaryQuery, DictionaryForm } from '#contract/dictionaries';
import type { Item, ItemQuery, ItemForm } from '#contract/dictionary-items';
import type { Listing } from '@/offline/select';

export const dictionaryTexts = ({ name, nameEn, dictCode }: DictionaryForm) => [name, nameEn, dictCode];

export const itemTexts = ({ label, labelEn, value }: ItemForm) => [label, labelEn, value];

export const dictionaryListing: Listing<Dictionary, DictionaryQuery> = {
  defaultOrder: { field: 'createTime', direction: 'DESC' },
  searched: dictionaryTexts,
  filter:
    ({ status }) =>
    (row) =>
      status === undefined || row.status === status,
};

export const itemListing: Listing<Item, ItemQuery & { dictCode: string }> = {
  defaultOrder: { field: 'sort', direction: 'ASC' },
  searched: itemTexts,
  filter:
    ({ status, dictCode }) =>
    (row) =>
      (status === undefined || row.status === status) && row.dictCode === dictCode,
};
