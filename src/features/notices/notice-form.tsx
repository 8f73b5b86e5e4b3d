import { Suspense } from 'react';
import { useWatch } from 'react-hook-form';
import { type NoticeForm as Form, targets } from '#contract/notices';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, TextField } from '@/manage/fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { TermTag } from '@/manage/term-tag';
import { useRecordForm } from '@/manage/use-record-form';
import { usePeopleAhead } from '@/sync/people';
import { useDictionary } from '@/sync/use-dictionary';
import { Skeleton } from '@/ui/placeholder';
import { Muted } from '@/ui/text';
import { EditorField } from './editor/lazy';
import { messages } from './messages';
import { notices } from './queries';
import { RecipientsField } from './recipients-field';

const useTerms = (code: string) =>
  useDictionary(code).labels.map((term) => ({
    value: term.value,
    label: <TermTag term={{ ...term, tagType: '' }} />,
  }));

export function NoticeForm(props: FormProps<Form>) {
  const t = useText(messages);
  const record = useRecordForm(notices, props);
  const { field } = record;
  const target = useWatch({ control: record.form.control, name: 'targetType', compute: Number });
  usePeopleAhead();

  return (
    <RecordDrawer record={record} width="46rem">
      <TextField {...field('title')} required />
      <Suspense fallback={<Skeleton rows={4} />}>
        <EditorField {...field('content')} />
      </Suspense>
      <ChoiceField {...field('type')} options={useTerms('notice_type')} />
      <ChoiceField {...field('level')} options={useTerms('notice_level')} />
      <ChoiceField
        {...field('targetType')}
        options={Object.values(targets).map((value) => ({
          value: String(value),
          label: t(`target${value}`),
        }))}
        hint={target === targets.everyone && t('everyoneHint')}
      />
      {target === targets.chosen && <RecipientsField {...field('targetUserIds')} />}
      <Muted>{t('staysDraft')}</Muted>
    </RecordDrawer>
  );
}
