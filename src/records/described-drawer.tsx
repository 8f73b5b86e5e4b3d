import type { ReactNode } from 'react';
import type { Values } from '#contract/fields/values';
import { RecordDrawer } from '@/manage/record-drawer';
import type { useRecordForm } from '@/manage/use-record-form';
import type { DescribedCollection } from './collection';
import { FieldInputs, FormOfList } from './field-inputs';

interface Props<Form extends Values> {
  collection: DescribedCollection<Form>;
  record: ReturnType<typeof useRecordForm<Form>>;
  /** Without any, every field is asked for. */
  children?: ReactNode;
}

/**
 * The form of a described record, in which `FieldInput` and `FieldInputs` can be used.
 *
 * @example
 * <DescribedDrawer collection={vehicles} record={useRecordForm(vehicles, props)}>
 *   <FieldInputs instead={{ plate: <FieldInput id="plate" readOnly /> }} />
 * </DescribedDrawer>
 */
export function DescribedDrawer<Form extends Values>({ collection, record, children }: Props<Form>) {
  const { list, useReader } = collection;
  const reader = useReader()({ names: record.draft.names, distinct: true });
  return (
    <RecordDrawer record={record}>
      <FormOfList value={{ list, reader }}>{children ?? <FieldInputs />}</FormOfList>
    </RecordDrawer>
  );
}
