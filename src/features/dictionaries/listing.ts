import type { Dictionary, DictionaryQuery, DictionaryForm } from '#contract/dictionaries';
import type { Item, ItemQuery, ItemForm } from '#contract/dictionary-items';
import type { Listing } from '@/offline/select';
import { isUnder, type Parent } from './parent';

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

export const itemListing: Listing<Item, ItemQuery & Parent> = {
  defaultOrder: { field: 'sort', direction: 'ASC' },
  searched: itemTexts,
  filter:
    ({ status, ...parent }) =>
    (row) =>
      (status === undefined || row.status === status) && isUnder(row, parent),
};
