import { Button, chakra } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { FormProvider } from 'react-hook-form';
import { accountApi } from '#contract/account';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { FormStatus } from '@/manage/form/form-status';
import { useSubmit } from '@/manage/form/use-submit';
import { useMe } from '@/session/session';
import { signOut } from '@/session/sign-in';
import { CancelWait } from '@/ui/cancel-wait';
import { Entrance } from '@/ui/entrance';
import { useDocumentTitle } from '@/ui/use-document-title';
import { messages } from './messages';
import { PasswordFields, usePasswordChange } from './password-change';

/** This screen has no live connection through which to hear that the shortest password has changed. */
const usePolledMinLength = () =>
  useQuery({
    queryKey: ['first-password'],
    queryFn: ({ signal }) => call(accountApi.me, {}, { signal }),
    initialData: useMe(),
    refetchOnMount: false,
    refetchInterval: 10_000,
  }).data.passwordMinLength;

/** Stands in for the console until a user has replaced the password that someone else gave them. */
export function FirstPassword({ onChanged }: { onChanged: () => void }) {
  const t = useText(messages);
  const { form, submit } = usePasswordChange(onChanged);
  const { busy, progress, onSubmit, cancel } = useSubmit({ name: t('change'), form, submit });
  const minLength = usePolledMinLength();
  useDocumentTitle(t('firstTitle'));
  useEffect(() => form.setFocus('oldPassword'), [form]);

  return (
    <Entrance title={t('firstTitle')} subtitle={t('firstSubtitle')}>
      <FormProvider {...form}>
        <chakra.form noValidate display="flex" flexDirection="column" gap="4" onSubmit={onSubmit}>
          <PasswordFields minLength={minLength} />
          <FormStatus progress={progress} />
          <Button type="submit" variant="solid" aria-disabled={busy}>
            {t('firstSubmit')}
          </Button>
          <CancelWait waiting={Boolean(progress)} onCancel={cancel} />
          <Button variant="ghost" onClick={() => void signOut()}>
            {t('signOut')}
          </Button>
        </chakra.form>
      </FormProvider>
    </Entrance>
  );
}
