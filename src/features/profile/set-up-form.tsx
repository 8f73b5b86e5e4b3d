import { Button, chakra } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type FieldValues, FormProvider, type UseFormReturn } from 'react-hook-form';
import { accountApi } from '#contract/account';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { FormStatus } from '@/manage/form/form-status';
import { type Submit, useSubmit } from '@/manage/form/use-submit';
import { useMe } from '@/session/session';
import { signOut } from '@/session/sign-in';
import { CancelWait } from '@/ui/cancel-wait';
import { messages } from './messages';

// For the screens that stand in for the console until its user has set something up.

/** They have no live connection through which to hear that the account has changed. */
export const usePolledMe = () =>
  useQuery({
    queryKey: ['set-up'],
    queryFn: ({ signal }) => call(accountApi.me, {}, { signal }),
    initialData: useMe(),
    gcTime: 0,
    refetchOnMount: false,
    refetchInterval: 10_000,
  }).data;

interface Props<Form extends FieldValues> {
  /** What the form does, for a message that comes after it has closed. */
  name: string;
  form: UseFormReturn<Form>;
  submit: Submit<Form>;
  submitLabel: string;
  children: ReactNode;
}

export function SetUpForm<Form extends FieldValues>({ submitLabel, children, ...submitting }: Props<Form>) {
  const t = useText(messages);
  const { busy, progress, onSubmit, cancel } = useSubmit(submitting);
  return (
    <FormProvider {...submitting.form}>
      <chakra.form noValidate display="flex" flexDirection="column" gap="4" onSubmit={onSubmit}>
        {children}
        <FormStatus progress={progress} />
        <Button type="submit" variant="solid" aria-disabled={busy}>
          {submitLabel}
        </Button>
        <CancelWait waiting={Boolean(progress)} onCancel={cancel} />
        <Button variant="ghost" onClick={() => void signOut()}>
          {t('signOut')}
        </Button>
      </chakra.form>
    </FormProvider>
  );
}
