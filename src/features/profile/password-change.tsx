import { accountApi } from '#contract/account';
import { limits } from '#contract/limits';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { PasswordField } from '@/manage/fields';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useMe } from '@/session/session';
import { toast } from '@/ui/toast';
import { CurrentPassword } from './current-password';
import { messages } from './messages';

const blank = { oldPassword: '', newPassword: '', confirmPassword: '' };

export function usePasswordChange(onChanged: () => void) {
  const { form, fail } = useCheckedForm(accountApi.changePassword.body, blank);
  async function change(body: { oldPassword: string; newPassword: string }, options: ActionOptions) {
    await call(accountApi.changePassword, { body }, options);
    toast('success', messages.t('changed'));
    onChanged();
  }
  return { form, submit: (...sent: Parameters<typeof change>) => change(...sent).catch(fail) };
}

/** `minLength` stands in for that of the session's account. */
export function PasswordFields({ minLength }: { minLength?: number | undefined }) {
  const me = useMe();
  const t = useText(messages);
  return (
    <>
      <CurrentPassword name="oldPassword" />
      <PasswordField
        name="newPassword"
        label={t('newPassword')}
        autoComplete="new-password"
        hint={t('rule', { min: minLength ?? me.passwordMinLength ?? limits.passwordMin })}
      />
      <PasswordField name="confirmPassword" label={t('confirmPassword')} autoComplete="new-password" />
    </>
  );
}
