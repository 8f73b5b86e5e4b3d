import { Button, Flex } from '@chakra-ui/react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Result } from '#contract/endpoint';
import { twoFactorApi, withPassword } from '#contract/two-factor';
import type { ActionOptions } from '@/actions/action';
import { isAnswerLost } from '@/api/errors';
import { useText } from '@/i18n/messages';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { sharedMode } from '@/offline/device';
import { useMe } from '@/session/session';
import { Entrance } from '@/ui/entrance';
import { lockSlot } from '@/ui/lock-slot';
import { useDocumentTitle } from '@/ui/use-document-title';
import { CurrentPassword } from '../current-password';
import { messages } from '../messages';
import { SetUpForm, usePolledMe } from '../set-up-form';
import { CodeList } from './recovery-codes';
import { ScanFields } from './scan-form';
import { confirm, enrol, replaceCodes } from './secrets';

type Enrolment = Result<typeof twoFactorApi.enrol> & { password: string };

function FirstStep({ onNext, onDone }: { onNext: (enrolment: Enrolment) => void; onDone: () => void }) {
  const t = useText(messages);
  const { form, fail } = useCheckedForm(withPassword, { password: '' });
  useEffect(() => form.setFocus('password'), [form]);

  // It may have been set up in another tab, or no longer be required.
  const isNeeded = usePolledMe().requiredTwoFactor === 'missing';
  const leave = useEffectEvent(onDone);
  useEffect(() => {
    if (!isNeeded) leave();
  }, [isNeeded]);

  const submit = ({ password }: { password: string }, options: ActionOptions) =>
    enrol(password, options).then((key) => onNext({ ...key, password }), fail);
  return (
    <SetUpForm name={t('enrolTitle')} form={form} submit={submit} submitLabel={t('continue')}>
      <p>{t('enrolNote')}</p>
      <CurrentPassword name="password" />
    </SetUpForm>
  );
}

function ScanStep({ password, onNext, ...key }: Enrolment & { onNext: (codes: string[]) => void }) {
  const t = useText(messages);
  const { userId } = useMe();
  const { form, fail } = useCheckedForm(twoFactorApi.confirm.body, { code: '' });
  const [isOn, setOn] = useState(false);

  async function codesFor(code: string, options: ActionOptions) {
    try {
      if (!isOn) return await confirm(userId, code, options);
    } catch (error) {
      if (!isAnswerLost(error)) throw error;
      setOn(true);
    }
    return replaceCodes(userId, password, options);
  }

  const submit = ({ code }: { code: string }, options: ActionOptions) =>
    codesFor(code, options).then(({ recoveryCodes }) => onNext(recoveryCodes), fail);
  return (
    <SetUpForm name={t('enrolTitle')} form={form} submit={submit} submitLabel={t('enrol')}>
      <ScanFields {...key} />
    </SetUpForm>
  );
}

/** Leads the holder of a role that requires two-factor sign-in through turning it on. */
export function RequiredTwoFactor({ onDone }: { onDone: () => void }) {
  const t = useText(messages);
  const { username } = useMe();
  const [enrolment, setEnrolment] = useState<Enrolment>();
  const [codes, setCodes] = useState<string[]>();
  useDocumentTitle(t('requiredTitle'));

  if (codes)
    return (
      <Entrance title={t('recoveryCodes')} subtitle={t('recoveryNote')}>
        <CodeList codes={codes} username={username} />
        <Button variant="solid" onClick={onDone}>
          {t('kept')}
        </Button>
      </Entrance>
    );
  return (
    <Entrance title={t('requiredTitle')} subtitle={t('requiredSubtitle')}>
      {enrolment ? (
        <ScanStep {...enrolment} onNext={setCodes} />
      ) : (
        <FirstStep onNext={setEnrolment} onDone={onDone} />
      )}
      {lockSlot.Buttons && sharedMode.database && (
        <Flex justify="center">
          <lockSlot.Buttons />
        </Flex>
      )}
    </Entrance>
  );
}
