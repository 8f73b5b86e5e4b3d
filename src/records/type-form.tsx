import { Button, Flex } from '@chakra-ui/react';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Values } from '#contract/fields/values';
import { limits } from '#contract/limits';
import { formOf } from '#contract/records/partial-form';
import { excessOf } from '#contract/records/record-size';
import { defineMessages, useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { RecordDrawer } from '@/manage/record-drawer';
import { useRecordForm } from '@/manage/use-record-form';
import { sameValue } from '@/offline/outbox/entry';
import { useFileSize } from '@/sync/files/file-size';
import { Muted } from '@/ui/text';
import { Warning } from '@/ui/warning';
import { discardDraft, storeDraft } from './drafts';
import type { TypeCollection } from './type-collection';
import { TypeFields } from './type-fields';

const messages = defineMessages('type-form', {
  restored: ['This is what you had typed and not saved.', '这是你之前填写但尚未保存的内容。'],
  kept: ['A draft is kept on this device.', '草稿已保存在本机。'],
  notKept: [
    'This device could not store a draft. Save the form before you leave it or open the camera.',
    '本机无法保存草稿。离开表单或打开相机前，请先保存。',
  ],
  needed: ['Fill this in first', '请先填写此项'],
  tooLarge: [
    'This record’s texts come to {{size}}, and it can hold {{most}}. Shorten this one or another.',
    '这条记录的文字共 {{size}}，超过了 {{most}} 的上限。请删减此项或其他长文本。',
  ],
  later: ['Finish later', '稍后继续'],
});

export interface TypeFormProps extends FormProps {
  /** The version under which it is filled in and saved. It must stay the same while the form is open. */
  collection: TypeCollection;
  /** The values of a stored draft, to go on with. */
  typed?: Values | undefined;
  /** The ids of fields that a step is waiting for. */
  needed?: readonly string[] | undefined;
  /** Stands above the fields until something is typed. */
  intro?: ReactNode;
}

/** The form of a record of a type. What is typed is stored as a draft, until it is saved or discarded. */
export function TypeForm({ collection, draft, typed, needed, intro, onClose }: TypeFormProps) {
  const t = useText(messages);
  const { type } = collection;
  const isClosed = useRef(false);
  const [stored, setStored] = useState<'kept' | 'notKept' | undefined>(typed && 'kept');

  function close() {
    isClosed.current = true;
    // One that is left over is only offered again.
    if (!draft.fixes) discardDraft(draft.id).catch(() => undefined);
    onClose();
  }
  const record = useRecordForm(collection, { draft, onClose: close }, (values, base) =>
    // As on the server, an edit answers only for what it touches. The rest may predate today's rules.
    base ? formOf(type.fields, (id) => !sameValue(values[id], base[id])) : collection.form,
  );
  const { form, restored } = record;

  const fileSize = useFileSize();
  const submit: typeof record.submit = async (values, options) => {
    const excess = excessOf(values);
    if (!excess) return record.submit(values, options);
    const message = t('tooLarge', { size: fileSize(excess.bytes), most: fileSize(limits.recordBytes) });
    form.setError(excess.largest, { message }, { shouldFocus: true });
  };

  const keep = useEffectEvent((values: Values) => {
    // A refused change is in the outbox already, and is corrected from there.
    if (isClosed.current || draft.fixes) return;
    if (!stored && sameValue(values, form.formState.defaultValues)) return;
    const title = values[type.titleField];
    const { id, base } = draft;
    storeDraft({
      id,
      typeKey: type.key,
      typedIn: { definition: type.definition, version: type.version },
      title: typeof title === 'string' ? title : '',
      values,
      base,
      savedAt: Date.now(),
    }).then(
      () => setStored('kept'),
      () => setStored('notKept'),
    );
  });
  useEffect(
    () => form.subscribe({ formState: { values: true }, callback: ({ values }) => keep(values) }),
    [form],
  );

  // Effects run again when a tab comes back.
  const hasStarted = useRef(false);
  const start = useEffectEvent(() => {
    if (hasStarted.current) return;
    hasStarted.current = true;
    // The lock may have ended the page before the last keystrokes were in the draft.
    if (restored) keep({ ...draft.values, ...restored });
    else if (typed) form.reset(typed, { keepDefaultValues: true });
    for (const id of needed ?? [])
      if (!(restored ?? typed)?.[id]) form.setError(id, { message: t('needed') });
  });
  useLayoutEffect(() => start(), []);

  return (
    <RecordDrawer record={{ ...record, submit }}>
      {typed ? <Muted role="note">{t('restored')}</Muted> : !stored && intro}
      <TypeFields type={type} names={draft.names} attachments={draft.attachments} needed={needed} />
      {stored === 'notKept' && <Warning lines={[t('notKept')]} />}
      {stored === 'kept' && (
        <Flex align="center" justify="space-between" gap="2">
          <Muted>{t('kept')}</Muted>
          <Button onClick={onClose}>{t('later')}</Button>
        </Flex>
      )}
    </RecordDrawer>
  );
}
