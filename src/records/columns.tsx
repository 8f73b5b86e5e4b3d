import type { ReactNode } from 'react';
import type { Reader } from '#contract/fields/kind';
import type { Field } from '#contract/fields/kinds';
import { emptyOf, isSortable, textOf, type Values } from '#contract/fields/values';
import { say } from '#contract/language';
import { fieldOf } from '#contract/records/list';
import { useLanguage } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import type { DescribedCollection } from './collection';

export type DrawCell = (field: Field, value: unknown, reader: Reader) => ReactNode;

/**
 * Returns the function that makes the column for a field of a described list. Its cells hold the value in words,
 * unless `draw` is given: `drawCell` adds tags and links, at the cost of loading every kind's controls.
 *
 * @example const column = useColumnOf(vehicles); const columns = [column('plate'), { ...column('due'), cell }];
 */
export function useColumnOf<Form extends Values>(
  collection: DescribedCollection<Form>,
  draw: DrawCell = textOf,
) {
  const { list, useReader } = collection;
  const language = useLanguage();
  const readerOf = useReader();

  return (id: string): Column<Form & { names?: Record<string, string> }> => {
    const field = fieldOf(list, id);
    // A name that is shown in English also sorts so.
    const sortedBy = (id === list.titleField && language === 'en' && list.englishTitleField) || id;
    return {
      id: sortedBy,
      header: say(field.label, language),
      sortable: isSortable(field),
      optional: field.listed === 'on request',
      feature: field.feature,
      cell: (row) =>
        draw(field, row[id] ?? emptyOf(field), {
          ...readerOf({ names: row.names }),
          files: row.attachments as Reader['files'],
        }),
    };
  };
}
