import { Button, Grid, Stack } from '@chakra-ui/react';
import { CloudOff } from 'lucide-react';
import type { RecordRow } from '#contract/records/record-api';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { manageMessages } from '@/manage/messages';
import type { Marked } from '@/offline/overlay';
import { useRecordType } from '@/records/known-types';
import type { TypeCollection } from '@/records/type-collection';
import { useCan } from '@/session/can';
import { Placeholder, Skeleton } from '@/ui/placeholder';
import { useTab } from '@/ui/tab';
import { DraftList } from './draft-list';
import { LinkedRecords } from './linked-records';
import { NotHere } from './not-here';
import { OnPaper } from './on-paper';
import { RecordHeader } from './record-header';
import { RecordSteps } from './record-steps';
import { RecordValues } from './record-values';
import { Timeline } from './timeline';
import { useRecord } from './use-record';
import { type RecordCalls, useRecordCalls } from './use-record-calls';
import { useTabTitle } from './use-tab-title';
import { type TypeForms, useTypeForm } from './use-type-form';

interface Props {
  collection: TypeCollection;
  row: Marked<RecordRow>;
  calls: RecordCalls;
  forms: TypeForms;
}

// These two call the hooks of one version of the type, so another needs another key.
const Header = (props: Props) => <RecordHeader {...props} reader={useReaderOf(props)} />;
const Fields = (props: Props) => (
  <RecordValues type={props.collection.type} row={props.row} reader={useReaderOf(props)} />
);

function useReaderOf({ collection: { useReader }, row }: Props) {
  return { ...useReader()({ names: row.names }), files: row.attachments };
}

function Shown(props: Props) {
  const { collection, row, forms } = props;
  const { type } = collection;
  useTabTitle(type.numberOf(row) || collection.nameOf(row));

  return (
    <Stack data-printed gap="4">
      <OnPaper />
      <Header key={type.version} {...props} />
      <RecordSteps {...props} />
      {!forms.isOpen && <DraftList isListed={({ id }) => id === row.id} onOpen={forms.continueDraft} />}
      <Grid
        templateColumns={{ base: '100%', lg: 'minmax(0, 3fr) minmax(0, 2fr)' }}
        alignItems="start"
        gap="4"
      >
        <Stack gap="4" _empty={{ display: 'none' }}>
          <Fields key={type.version} {...props} />
          <LinkedRecords resource={type.resource} id={row.id} forms={forms} />
        </Stack>
        <Timeline collection={collection} row={row} />
      </Grid>
    </Stack>
  );
}

function Found({ collection, id, ...rest }: Omit<Props, 'row'> & { id: string }) {
  const t = useText(manageMessages);
  const { row, lack, retry } = useRecord(collection.type, id);
  if (row) return <Shown collection={collection} row={row} {...rest} />;
  if (lack === 'loading') return <Skeleton />;
  if (lack === 'gone') return <NotHere collection={collection} />;
  return (
    <Placeholder icon={CloudOff} heading="h1" title={t('absent')} text={t('absentHint')}>
      <Button onClick={retry}>{common.t('retry')}</Button>
    </Placeholder>
  );
}

/** Holds the forms, which stay open even if the record goes or the user loses the right to see it. */
function WithForms({ collection, id }: { collection: TypeCollection; id: string }) {
  const forms = useTypeForm();
  const calls = useRecordCalls(collection);
  return (
    <Stack maxW="72rem" p={{ base: '3', sm: '6' }}>
      {useCan()(collection.type.access) ? <Found {...{ collection, id, forms, calls }} /> : <NotHere />}
      {forms.element}
      {calls.element}
    </Stack>
  );
}

/** The page of one record, at `recordAddress`. */
export function RecordPage() {
  const [typeKey = '', id = ''] = useTab().path.split('/').slice(-2);
  const collection = useRecordType(typeKey);
  return collection ? <WithForms collection={collection} id={id} /> : <NotHere />;
}
