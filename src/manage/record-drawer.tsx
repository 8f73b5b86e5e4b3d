import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Fields } from '@/offline/outbox/entry';
import { Card } from '@/ui/text';
import { FormDrawer } from './form-drawer';
import { ConflictChoices } from './form/conflict-choices';
import { sidesOf } from './form/use-clash';
import type { useRecordForm } from './use-record-form';

interface Props<Form extends Fields> {
  record: ReturnType<typeof useRecordForm<Form>>;
  width?: string;
  children: ReactNode;
}

// It may be out of view, above a long form.
const reveal = (card: HTMLElement | null) => card?.querySelector('input')?.focus();

function Clash<Form extends Fields>({
  record: { collection, clash, choose },
}: Omit<Props<Form>, 'children'>) {
  const typed = useWatch();
  return (
    clash && (
      <Card ref={reveal} role="alert" borderColor="warning.fg">
        <ConflictChoices
          collection={collection}
          {...sidesOf(clash, typed)}
          choices={clash.choices}
          onChoose={choose}
        />
      </Card>
    )
  );
}

/** A record's fields in a drawer, under the choice that a conflict calls for. */
export function RecordDrawer<Form extends Fields>({ record, width, children }: Props<Form>) {
  return (
    <FormDrawer
      title={record.title}
      width={width}
      form={record.form}
      submit={record.submit}
      onClose={record.onClose}
    >
      <Clash record={record} />
      {children}
    </FormDrawer>
  );
}
