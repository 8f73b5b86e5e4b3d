import { Button, Flex } from '@chakra-ui/react';
import { Dices } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod/mini';
import { newPassword } from '#contract/fields';
import { readablePassword } from '#contract/passwords';
import type { User } from '#contract/users';
import type { ActionOptions } from '@/actions/action';
import { CopyButton } from '@/actions/copy-button';
import { useText } from '@/i18n/messages';
import { TextField } from '@/manage/fields';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useMe } from '@/session/session';
import { recheckAccount } from '@/sync/lifecycle';
import { useKeep, useRestored } from '@/ui/kept-state';
import { toast } from '@/ui/toast';
import { formMessages as messages } from './form-messages';
import { setPassword } from './passwords';

const schema = z.object({ password: newPassword });

export function PasswordForm({ user, onClose }: { user: User; onClose: () => void }) {
  const t = useText(messages);
  const { passwordMinLength } = useMe();
  const suggest = () => readablePassword(passwordMinLength);
  // A lock keeps no password. A new suggestion would pass for the one that has been written down or handed on.
  useKeep('password form', () => true);
  const wasLocked = useRestored<true>('password form');
  const [suggested] = useState(() => (wasLocked ? '' : suggest()));
  const { form, fail } = useCheckedForm(schema, { password: suggested });

  async function submit({ password }: { password: string }, options: ActionOptions) {
    await setPassword(user.id, password, options);
    toast('success', t('passwordSet'));
    onClose();
  }

  function refused(error: unknown) {
    // If the shortest password has been raised unheard, the next suggestion is long enough.
    void recheckAccount();
    return fail(error);
  }

  return (
    <FormDrawer
      title={t('setPasswordFor', { name: user.nickname })}
      form={form}
      submit={(secret, options) => submit(secret, options).catch(refused)}
      submitLabel={t('setPassword')}
      onClose={onClose}
    >
      <TextField
        name="password"
        label={t('password')}
        required
        autoCapitalize="none"
        hint={t('passwordHint')}
      />
      <Flex gap="2">
        <Button onClick={() => form.reset({ password: suggest() })}>
          <Dices />
          {t('suggest')}
        </Button>
        <CopyButton text={() => form.getValues('password')} />
      </Flex>
    </FormDrawer>
  );
}
