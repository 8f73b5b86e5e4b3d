import { Suspense } from 'react';
import { useWatch } from 'react-hook-form';
import { highLevel, type NoticeForm as Form, noticeApi, targets } from '#contract/notices';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, FlagField, TextField } from '@/manage/fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { TermTag } from '@/manage/term-tag';
import { useRecordForm } from '@/manage/use-record-form';
import { useCan } from '@/session/can';
import { usePeopleAhead } from '@/sync/options/people';
import { useDictionary } from '@/sync/options/use-dictionary';
import { Skeleton } from '@/ui/placeholder';
import { Muted } from '@/ui/text';
import { Warning } from '@/ui/warning';
import { EditorField } from './editor/lazy';
import { DepartmentsField, RolesField } from './groups-field';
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
  const suggestsAck = useWatch({
    control: record.form.control,
    compute: ({ level, requiresAck }) => level === highLevel && !requiresAck,
  });
  // A server that lists the roles also takes departments and acknowledgement.
  const isExtended = useCan()(noticeApi.roles);
  usePeopleAhead();

  return (
    <RecordDrawer record={record} width="46rem">
      <TextField {...field('title')} required />
      <Suspense fallback={<Skeleton rows={4} />}>
        <EditorField {...field('content')} />
      </Suspense>
      <ChoiceField {...field('type')} options={useTerms('notice_type')} />
      <ChoiceField {...field('level')} options={useTerms('notice_level')} />
      {isExtended && (
        <div>
          <FlagField {...field('requiresAck')} hint={t('ackHint')} />
          <div aria-live="polite">
            <Warning lines={suggestsAck ? [t('ackSuggested')] : []} />
          </div>
        </div>
      )}
      <ChoiceField
        {...field('targetType')}
        options={[
          { value: String(targets.everyone), label: t('target1') },
          { value: String(targets.chosen), label: t(isExtended ? 'target2' : 'targetUserIds') },
        ]}
        hint={target === targets.everyone ? t('everyoneHint') : isExtended && t('chosenHint')}
      />
      {target === targets.chosen && (
        <>
          {isExtended && <DepartmentsField {...field('targetDeptIds')} />}
          {isExtended && <RolesField {...field('targetRoleIds')} />}
          <RecipientsField {...field('targetUserIds')} required={!isExtended} />
        </>
      )}
      <Muted>{t('staysDraft')}</Muted>
    </RecordDrawer>
  );
}
