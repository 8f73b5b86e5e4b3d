import { useEffect } from 'react';
import { useText } from '@/i18n/messages';
import { Entrance } from '@/ui/entrance';
import { useDocumentTitle } from '@/ui/use-document-title';
import { messages } from './messages';
import { PasswordFields, usePasswordChange } from './password-change';
import { SetUpForm, usePolledMe } from './set-up-form';

/** Has a user replace the password that someone else gave them. */
export function FirstPassword({ onDone }: { onDone: () => void }) {
  const t = useText(messages);
  const { form, submit } = usePasswordChange(onDone);
  const { passwordMinLength } = usePolledMe();
  useDocumentTitle(t('firstTitle'));
  useEffect(() => form.setFocus('oldPassword'), [form]);

  return (
    <Entrance title={t('firstTitle')} subtitle={t('firstSubtitle')}>
      <SetUpForm name={t('change')} form={form} submit={submit} submitLabel={t('firstSubmit')}>
        <PasswordFields minLength={passwordMinLength} />
      </SetUpForm>
    </Entrance>
  );
}
