import { Button, chakra, Input } from '@chakra-ui/react';
import { useState } from 'react';
import { FormProvider } from 'react-hook-form';
import { limits } from '#contract/limits';
import { contacts } from '#contract/profile';
import { recoveryApi } from '#contract/recovery';
import { CodeField } from '@/actions/code-field';
import { call } from '@/api/client';
import type { SendOptions } from '@/api/transport';
import { defineMessages, useText } from '@/i18n/messages';
import { FormStatus } from '@/manage/form/form-status';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useSubmit } from '@/manage/form/use-submit';
import { CancelWait } from '@/ui/cancel-wait';
import { Entrance } from '@/ui/entrance';
import { Field } from '@/ui/field';
import { PasswordInput } from '@/ui/password-input';
import { toast } from '@/ui/toast';
import { messages as loginMessages } from './messages';

// Apart from the sign-in page's, which has no room for them.
const messages = defineMessages('recovery', {
  subtitle: [
    'Forgotten, or never had one? We email a code to the address on your account.',
    '忘记了密码，或还没有密码？验证码将发送到你账号绑定的邮箱。',
  ],
  unserved: [
    'This server cannot send email until {{setting}} is set. Ask an administrator to set your password.',
    '服务器尚未设置 {{setting}}，无法发送邮件。请联系管理员为你设置密码。',
  ],
  sent: [
    'If this account has an email address, a code is on its way. It lasts {{minutes}} minutes. If none comes, ask an administrator.',
    '如果该账号绑定了邮箱，验证码已发出，{{minutes}} 分钟内有效。若未收到，请联系管理员。',
  ],
  newPassword: ['New password', '新密码'],
  rule: [
    'At least {{min}} characters. A few unrelated words work well.',
    '至少 {{min}} 个字符，几个不相关的词就很好。',
  ],
  submit: ['Set password', '设置密码'],
  done: ['Your password is set. Sign in with it.', '密码已设置，请用它登录。'],
  back: ['Back to sign-in', '返回登录'],
});

interface Props {
  username: string;
  /** Whether the server can send email. */
  served: boolean;
  onBack: (username: string) => void;
}

function RecoveryForm({ username, onBack }: Omit<Props, 'served'>) {
  const t = useText(messages);
  const { form, fail } = useCheckedForm(recoveryApi.reset.body, { username, code: '', newPassword: '' });
  const { errors } = form.formState;
  const [sent, setSent] = useState(false);

  async function send(options: SendOptions) {
    form.clearErrors();
    if (!(await form.trigger('username', { shouldFocus: true }))) return false;
    await call(recoveryApi.forgot, { body: { username: form.getValues('username') } }, options);
    setSent(true);
    form.setFocus('code');
    return true;
  }

  const { busy, progress, onSubmit, cancel } = useSubmit({
    name: t('submit'),
    form,
    submit: (body, options) =>
      call(recoveryApi.reset, { body }, options).then(() => {
        toast('success', t('done'));
        return onBack(body.username);
      }, fail),
  });

  return (
    <FormProvider {...form}>
      <chakra.form noValidate display="flex" flexDirection="column" gap="4" onSubmit={onSubmit}>
        <Field label={loginMessages.t('username')} required error={errors.username?.message}>
          <Input
            {...form.register('username')}
            autoFocus
            autoComplete="username"
            autoCapitalize="none"
            spellCheck={false}
          />
        </Field>
        <CodeField
          sending={{ send, fail }}
          hint={sent ? t('sent', { minutes: limits.codeMinutes }) : undefined}
        />
        <Field
          label={t('newPassword')}
          required
          hint={t('rule', { min: limits.passwordMin })}
          error={errors.newPassword?.message}
        >
          <PasswordInput {...form.register('newPassword')} autoComplete="new-password" />
        </Field>
        <FormStatus progress={progress} />
        <Button type="submit" variant="solid" aria-disabled={busy}>
          {t('submit')}
        </Button>
        <CancelWait waiting={Boolean(progress)} onCancel={cancel} />
      </chakra.form>
    </FormProvider>
  );
}

export function ForgottenPassword({ username, served, onBack }: Props) {
  const t = useText(messages);
  return (
    <Entrance
      title={loginMessages.t('recoveryTitle')}
      subtitle={served ? t('subtitle') : t('unserved', { setting: contacts.EMAIL.setting })}
    >
      {served && <RecoveryForm username={username} onBack={onBack} />}
      <Button variant={served ? 'ghost' : 'outline'} autoFocus={!served} onClick={() => onBack(username)}>
        {t('back')}
      </Button>
    </Entrance>
  );
}
