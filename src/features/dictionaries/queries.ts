import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import * as z from 'zod/mini';
import {
  builtInDictionaries,
  dictionaryApi,
  type DictionaryForm,
  dictionaryForm,
  valueProblem,
} from '#contract/dictionaries';
import { itemApi, type ItemForm, itemForm, type Term } from '#contract/dictionary-items';
import { say } from '#contract/language';
import { currentLanguage, inLanguage, useLanguage, useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { pagedParams, param } from '@/manage/view';
import { type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { termsQuery } from '@/sync/dictionaries';
import { dictionaryTexts, itemTexts } from './listing';
import { dictionaryMessages, itemMessages } from './messages';
import { isUnder, type Parent } from './parent';

export const dictionariesView = {
  components: ['system/dict/index'],
  label: () => dictionaryMessages.t('plural'),
  search: z.object(pagedParams(['name', 'nameEn', 'dictCode', 'status', 'createTime'])),
  filterFeatures: { status: 'status-filter' } as const,
};

export const itemsView = {
  components: ['system/dict/dict-item', 'system/dict/data'],
  label: () => itemMessages.t('plural'),
  search: z.object({
    ...pagedParams(['label', 'labelEn', 'value', 'sort', 'status', 'createTime']),
    dictCode: param(z.string()),
    dictId: param(z.string()),
  }),
  filterFeatures: { status: 'status-filter' } as const,
};

export type Label = Marked<Term & { id: string; status?: number }>;

/** The items of a dictionary that can be chosen, in order, labelled in the reader's language, with unsent changes. */
export function useDictionary(code: string) {
  const language = useLanguage();
  const read = useQuery(termsQuery(code)).data;
  const changes = useChangesAfter(read?.seen ?? 0, 'dictionary-items');
  return useMemo(() => {
    const terms = (read?.data ?? []).map((term) => ({ ...term, id: term.id ?? term.value }));
    const own = changes.filter(({ context }) => context.dictCode === code);
    const labels: Label[] = overlay<Label>(terms, own, { subset: true })
      .filter(({ status, value }) => status !== 0 && !valueProblem(code, value))
      .toSorted((a, b) => (a.sort ?? 0) - (b.sort ?? 0))
      .map((term) => ({ ...term, label: inLanguage(language, term.label, term.labelEn) }));
    // Item values are text, where a row may hold a number.
    return {
      labels,
      find: (value: string | number | null) => labels.find((label) => label.value === String(value)),
    };
  }, [read, changes, code, language]);
}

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

export const dictionaries: Collection<DictionaryForm> = {
  resource: 'dictionaries',
  view: dictionariesView,
  searched: dictionaryTexts,
  perm: dictionaryApi.page.access,
  api: dictionaryApi,
  form: dictionaryForm,
  blank: { name: '', nameEn: '', dictCode: '', status: 1, remark: '' },
  messages: dictionaryMessages,
  unique: 'dictCode',
  usesOf: (drafts) => drafts.flatMap(({ values }) => usesOfDictionary(values)),
  nameOf: ({ name, nameEn }) => inLanguage(currentLanguage(), name, nameEn),
};

export const items: Collection<ItemForm> = {
  resource: 'dictionary-items',
  view: itemsView,
  searched: itemTexts,
  searchFor: ({ dictCode = '', dictId }: Partial<Parent>) => ({ dictCode, ...(dictId && { dictId }) }),
  perm: itemApi.page.access,
  api: itemApi,
  form: itemForm,
  blank: { label: '', labelEn: '', value: '', tagType: '', sort: 1, status: 1 },
  messages: itemMessages,
  unique: 'value',
  nameOf: ({ label, labelEn }) => inLanguage(currentLanguage(), label, labelEn),
  usesOf: ([first]) => usesOfItems(first?.context.dictCode),
  isUnder,
  params: ({ dictId, dictCode }) => ({ code: String(dictId ?? dictCode) }),
  needs: (_, { dictId }) => [typeof dictId === 'string' ? dictId : null],
  useNames() {
    const t = useText(itemMessages);
    return { tagType: (type) => t(type || 'plain') };
  },
};
