import { Button, chakra } from '@chakra-ui/react';
import { useEffect } from 'react';
import { FormProvider } from 'react-hook-form';
import { useText } from '@/i18n/messages';
import { signOut } from '@/session/sign-in';
import { Entrance } from '@/ui/entrance';
import { FormError } from '@/ui/field';
import { useDocumentTitle } from '@/ui/use-document-title';
import { messages } from './messages';
import { PasswordFields, usePasswordChange } from './password-change';

/** Stands in for the console until a user has replaced the password that someone else gave them. */
export function FirstPassword({ onChanged }: { onChanged: () => void }) {
  const t = useText(messages);
  const { form, submit } = usePasswordChange(onChanged);
  const { errors, isSubmitting } = form.formState;
  useDocumentTitle(t('firstTitle'));
  useEffect(() => form.setFocus('oldPassword'), [form]);

  return (
    <Entrance title={t('firstTitle')} subtitle={t('firstSubtitle')}>
      <FormProvider {...form}>
        <chakra.form
          noValidate
          display="flex"
          flexDirection="column"
          gap="4"
          onSubmit={(event) => void form.handleSubmit(submit)(event)}
        >
          <PasswordFields />
          <FormError>{errors.root?.message}</FormError>
          <Button type="submit" variant="solid" disabled={isSubmitting}>
            {t('firstSubmit')}
          </Button>
          <Button variant="ghost" onClick={() => void signOut()}>
            {t('signOut')}
          </Button>
        </chakra.form>
      </FormProvider>
    </Entrance>
  );
}
