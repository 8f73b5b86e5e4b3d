import * as z from 'zod/mini';
import {
  builtInDictionaries,
  dictionaryApi,
  type DictionaryForm,
  dictionaryList,
} from '#contract/dictionaries';
import { itemApi, type ItemForm, itemList } from '#contract/dictionary-items';
import { say } from '#contract/language';
import { currentLanguage } from '@/i18n/messages';
import { param } from '@/manage/view';
import { viewOf } from '@/records/address';
import { collectionOf, type DescribedCollection } from '@/records/collection';
import { dictionaryMessages, itemMessages } from './messages';
import { isUnder, type Parent } from './parent';

const filterFeatures = { status: 'status-filter' } as const;

export const dictionariesView = { ...viewOf(dictionaryList, ['system/dict/index']), filterFeatures };

const parentParams = { dictCode: param(z.string()), dictId: param(z.string()) };

export const itemsView = {
  ...viewOf(itemList, ['system/dict/dict-item', 'system/dict/data'], parentParams),
  filterFeatures,
};

/** What the console itself uses a dictionary for, if anything. */
function purposeOf(dictCode: unknown) {
  const builtIn = builtInDictionaries.get(String(dictCode));
  return builtIn && say(builtIn.usedFor, currentLanguage());
}

/** The warning, if it is built in, for whoever would delete or disable it, or change its code. */
export function usesOfDictionary(dictionary: DictionaryForm): string[] {
  const use = purposeOf(dictionary.dictCode);
  return use ? [dictionaryMessages.t('builtIn', { name: dictionaries.nameOf(dictionary), use })] : [];
}

/** Likewise for the items of the dictionary with this code. */
export function usesOfItems(dictCode: unknown) {
  const use = purposeOf(dictCode);
  return use ? [itemMessages.t('inUse', { use })] : [];
}

export const dictionaries: DescribedCollection<DictionaryForm> = {
  ...collectionOf<DictionaryForm>(dictionaryList, {
    api: dictionaryApi,
    view: dictionariesView,
    messages: dictionaryMessages,
  }),
  usesOf: (drafts) => drafts.flatMap(({ values }) => usesOfDictionary(values)),
};

export const items: DescribedCollection<ItemForm> = {
  ...collectionOf<ItemForm>(itemList, { api: itemApi, view: itemsView, messages: itemMessages }),
  searchFor: ({ dictCode = '', dictId }: Partial<Parent>) => ({ dictCode, ...(dictId && { dictId }) }),
  usesOf: ([first]) => usesOfItems(first?.context.dictCode),
  isUnder,
  params: ({ dictId, dictCode }) => ({ code: String(dictId ?? dictCode) }),
  needs: (_, { dictId }) => [typeof dictId === 'string' ? dictId : null],
};
