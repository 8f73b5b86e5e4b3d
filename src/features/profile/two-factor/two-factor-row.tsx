import { useState } from 'react';
import type { Result } from '#contract/endpoint';
import type { Profile } from '#contract/profile';
import { twoFactorApi, withPassword } from '#contract/two-factor';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { PasswordField } from '@/manage/fields';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/use-checked-form';
import { reloadAfter } from '@/session/freshness';
import { reloadProfile } from '@/session/profile';
import { Tag } from '@/ui/tag';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { messages } from '../messages';
import { OnlineButton, Row } from '../section';
import { RecoveryCodes } from './recovery-codes';
import { ScanForm } from './scan-form';

type Action = 'enrol' | 'replace' | 'turnOff';

/** What is open. The secrets among these live in this state alone. */
type Step =
  | { asking: Action }
  | Result<typeof twoFactorApi.enrol>
  | Result<typeof twoFactorApi.confirm>
  | null;

const actions: Record<Action, (body: { password: string }) => Promise<Step>> = {
  enrol: (body) => call(twoFactorApi.enrol, { body }),
  replace: (body) => call(twoFactorApi.replaceRecoveryCodes, { body }),
  async turnOff(body) {
    await call(twoFactorApi.turnOff, { body });
    toast('success', messages.t('turnedOff'));
    return null;
  },
};

function PasswordCheck({
  action,
  username,
  onNext,
}: {
  action: Action;
  username: string;
  onNext: (step: Step) => void;
}) {
  const t = useText(messages);
  const { form, fail } = useCheckedForm(withPassword, { password: '' });
  return (
    <FormDrawer
      title={t(`${action}Title`)}
      form={form}
      submit={(body) => actions[action](body).then(onNext, fail)}
      submitLabel={t(action === 'turnOff' ? action : 'continue')}
      onClose={() => onNext(null)}
    >
      <Muted fontSize="md">{t(`${action}Note`)}</Muted>
      <input hidden readOnly autoComplete="username" value={username} />
      <PasswordField name="password" label={t('oldPassword')} autoComplete="current-password" />
    </FormDrawer>
  );
}

export function TwoFactorRow({ user: { twoFactor, username } }: { user: Profile }) {
  const t = useText(messages);
  const [step, setStep] = useState<Step>(null);

  function next(following: Step) {
    setStep(following);
    void reloadProfile();
    void reloadAfter({ resource: 'sessions', context: {} });
  }

  const offered: Action[] = twoFactor ? ['replace', 'turnOff'] : ['enrol'];
  return (
    <Row
      title={t('twoFactor')}
      tag={twoFactor && <Tag tone="success">{t('on')}</Tag>}
      notes={[twoFactor ? t('codesLeft', { count: twoFactor.recoveryCodesLeft }) : t('twoFactorOff')]}
    >
      {offered.map((asking) => (
        <OnlineButton key={asking} onClick={() => setStep({ asking })}>
          {t(asking)}
        </OnlineButton>
      ))}
      {step && 'asking' in step && <PasswordCheck action={step.asking} username={username} onNext={next} />}
      {step && 'uri' in step && <ScanForm {...step} onConfirmed={next} onClose={() => setStep(null)} />}
      {step && 'recoveryCodes' in step && (
        <RecoveryCodes codes={step.recoveryCodes} username={username} onClose={() => setStep(null)} />
      )}
    </Row>
  );
}
