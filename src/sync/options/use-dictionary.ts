import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { valueProblem } from '#contract/dictionaries';
import type { Term } from '#contract/dictionary-items';
import { inLanguage, useLanguage } from '@/i18n/messages';
import { type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { termsQuery } from './dictionaries';

export type Label = Marked<Term & { id: string; status?: number }>;

/**
 * The items of a dictionary that can be chosen, in order, labelled in the reader's language, with unsent changes.
 * Without a code there are none.
 */
export function useDictionary(code = '') {
  const language = useLanguage();
  const read = useQuery({ ...termsQuery(code), enabled: code !== '' }).data;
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
