import * as z from 'zod/mini';
import { currentPassword } from '#contract/fields';
import { limits } from '#contract/limits';
import { contacts, type ContactType, type Profile, profileApi, sentCode } from '#contract/profile';
import { CodeField } from '@/actions/code-field';
import { call } from '@/api/client';
import { ApiError } from '@/api/errors';
import type { SendOptions } from '@/api/transport';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { TextField } from '@/manage/fields';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { neverKeep, useKeptForm } from '@/manage/form/use-kept-form';
import { reloadProfile } from '@/sync/profile';
import { useKeptState } from '@/ui/kept-state';
import { toast } from '@/ui/toast';
import { CurrentPassword } from './current-password';
import { messages } from './messages';
import { OnlineButton, Row } from './section';

interface Values {
  contact: string;
  code: string;
  password?: string | undefined;
}

const bind = {
  MOBILE: ({ contact, code }: Values, options: SendOptions) =>
    call(profileApi.bindMobile, { body: { mobile: contact, code } }, options),
  EMAIL: ({ contact, ...proof }: Values, options: SendOptions) =>
    call(profileApi.bindEmail, { body: { email: contact, ...proof } }, options),
};

interface FormProps {
  type: ContactType;
  title: string;
  needsPassword: boolean;
  onClose: () => void;
}

function ContactForm({ type, title, needsPassword, onClose }: FormProps) {
  const t = useText(messages);
  const { field, schema } = contacts[type];
  const { form, refuse, fail } = useCheckedForm(
    z.object({ contact: schema, code: sentCode, password: needsPassword ? currentPassword : z.undefined() }),
    { contact: '', code: '', password: needsPassword ? '' : undefined },
  );
  useKeptForm('contact', form);
  neverKeep(form.control, 'code');
  const [sentTo, setSentTo] = useKeptState('sentTo', '');

  async function send(options: SendOptions) {
    form.clearErrors();
    if (!(await form.trigger('contact', { shouldFocus: true }))) return false;
    const contact = schema.parse(form.getValues('contact'));
    await call(profileApi.sendCode, { query: { contact, contactType: type } }, options);
    setSentTo(contact);
    form.setFocus('code');
    return true;
  }

  async function submit(values: Values, options: SendOptions) {
    try {
      await bind[type](values, options);
    } catch (error) {
      const objection = error instanceof ApiError && error.fields[field];
      return objection ? refuse('', { contact: objection }) : fail(error);
    }
    void reloadProfile();
    toast('success', t(`saved${type}`));
    onClose();
  }

  return (
    <FormDrawer title={title} form={form} submit={submit} onClose={onClose}>
      <TextField
        name="contact"
        label={t(type)}
        required
        inputMode={type === 'EMAIL' ? 'email' : 'tel'}
        autoCapitalize="none"
      />
      <CodeField
        sending={{ send, fail }}
        hint={sentTo && t('codeSent', { contact: sentTo, minutes: limits.codeMinutes })}
      />
      {needsPassword && <CurrentPassword name="password" />}
    </FormDrawer>
  );
}

export function ContactRow({ type, user }: { type: ContactType; user: Profile }) {
  const t = useText(messages);
  const format = useFormat();
  const [open, setOpen] = useKeptState(`changing ${type}`, false);
  const { field, setting } = contacts[type];
  const action = t(user[field] ? `change${type}` : `add${type}`);
  const unserved = user.channels?.includes(type) === false && t(`no${type}`, { setting });
  // Whoever reads the account's mail can set its password. Other vendors' servers take none here.
  const needsPassword = type === 'EMAIL' && user.emailHeldUntil !== undefined;
  const heldUntil = type === 'EMAIL' && user.emailHeldUntil;

  return (
    <Row
      title={t(type)}
      notes={[user[field] || t('notSet'), unserved]}
      warning={heldUntil ? t('emailHeld', { until: format.dateTime(heldUntil) }) : false}
    >
      <OnlineButton whyNot={unserved} onClick={() => setOpen(true)}>
        {action}
      </OnlineButton>
      {open && (
        <ContactForm
          type={type}
          title={action}
          needsPassword={needsPassword}
          onClose={() => setOpen(false)}
        />
      )}
    </Row>
  );
}
