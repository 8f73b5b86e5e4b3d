import type { Result } from '#contract/endpoint';
import type { Profile } from '#contract/profile';
import { twoFactorApi, withPassword } from '#contract/two-factor';
import type { ActionOptions } from '@/actions/action';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useMe } from '@/session/session';
import { reloadProfile } from '@/sync/profile';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import { useKeptState } from '@/ui/kept-state';
import { Tag } from '@/ui/tag';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { CurrentPassword } from '../current-password';
import { messages } from '../messages';
import { OnlineButton, Row } from '../section';
import { RecoveryCodes } from './recovery-codes';
import { ScanForm } from './scan-form';
import { enrol, hasUnseenCodes, replaceCodes } from './secrets';

type Action = 'enrol' | 'replace' | 'turnOff';

/** What is open. The key and the password live in this state alone. */
type Step =
  | { asking: Action }
  | { replacing: true }
  | (Result<typeof twoFactorApi.enrol> & { password: string })
  | Result<typeof twoFactorApi.confirm>
  | null;

/** Recovery codes are shown only once, so they outlast a lock. An enrolment starts again. */
function keptOf(step: NonNullable<Step>): Step | undefined {
  if ('uri' in step) return { asking: 'enrol' };
  return 'replacing' in step ? undefined : step;
}

const actions: Record<Action, (userId: string, password: string, options: ActionOptions) => Promise<Step>> = {
  enrol: async (_userId, password, options) => ({ ...(await enrol(password, options)), password }),
  replace: replaceCodes,
  async turnOff(_userId, password, options) {
    await call(twoFactorApi.turnOff, { body: { password } }, options);
    toast('success', messages.t('turnedOff'));
    return null;
  },
};

interface CheckProps {
  action: Action;
  user: Profile;
  onNext: (step: Step) => void;
}

function PasswordCheck({ action, user: { id }, onNext }: CheckProps) {
  const t = useText(messages);
  const { form, fail } = useCheckedForm(withPassword, { password: '' });
  return (
    <FormDrawer
      title={t(`${action}Title`)}
      form={form}
      submit={({ password }, options) => actions[action](id, password, options).then(onNext, fail)}
      submitLabel={t(action === 'turnOff' ? action : 'continue')}
      onClose={() => onNext(null)}
    >
      <Muted fontSize="md">{t(`${action}Note`)}</Muted>
      <CurrentPassword name="password" />
    </FormDrawer>
  );
}

export function TwoFactorRow({ user }: { user: Profile }) {
  const { id, twoFactor, username } = user;
  const t = useText(messages);
  const [step, setStep] = useKeptState<Step>('two-factor', null, { pack: keptOf });

  function next(following: Step) {
    setStep(following);
    void reloadProfile();
    void reloadAfter({ resource: 'sessions', context: {} });
  }

  async function replaceLostCodes(password: string) {
    next({ replacing: true });
    toast('success', t('turnedOn'));
    const codes = await runAction(t('replaceTitle'), (options) => replaceCodes(id, password, options));
    next(codes ?? null);
  }

  const isRequired = Boolean(useMe().requiredTwoFactor);
  const isUnseen = Boolean(twoFactor) && !step && hasUnseenCodes(id);
  const offered: Action[] = twoFactor ? ['replace', ...(isRequired ? [] : ['turnOff' as const])] : ['enrol'];
  return (
    <Row
      title={t('twoFactor')}
      tag={twoFactor && <Tag tone="success">{t('on')}</Tag>}
      notes={[
        twoFactor ? t('codesLeft', { count: twoFactor.recoveryCodesLeft }) : t('twoFactorOff'),
        isRequired && t('requiredByRole'),
      ]}
      warning={isUnseen && t('codesUnseen')}
    >
      {offered.map((asking) => (
        <OnlineButton key={asking} onClick={() => setStep({ asking })}>
          {t(asking)}
        </OnlineButton>
      ))}
      {step && 'asking' in step && <PasswordCheck action={step.asking} user={user} onNext={next} />}
      {step && 'uri' in step && (
        <ScanForm
          secret={step.secret}
          uri={step.uri}
          onConfirmed={next}
          onCodesLost={() => void replaceLostCodes(step.password)}
          onClose={() => next(null)}
        />
      )}
      {step && 'recoveryCodes' in step && (
        <RecoveryCodes codes={step.recoveryCodes} username={username} onClose={() => setStep(null)} />
      )}
    </Row>
  );
}
