import { Button, chakra, Flex, Input, Spinner } from '@chakra-ui/react';
import { type ChangeEvent, type FormEvent, type ReactNode, Suspense, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { codes } from '#contract/codes';
import { createAction } from '@/actions/action';
import { errorText } from '@/actions/error-text';
import { ApiError, Cancelled, Unreachable } from '@/api/errors';
import { useText } from '@/i18n/messages';
import { useBrandName } from '@/preferences/brand';
import { sessionMessages } from '@/session/messages';
import { comingBack } from '@/session/provider-visit';
import { signIn } from '@/session/sign-in';
import { strandedOwner } from '@/session/stranded';
import { CancelWait } from '@/ui/cancel-wait';
import { Entrance } from '@/ui/entrance';
import { Field, FormError } from '@/ui/field';
import { lazyView } from '@/ui/lazy-view';
import { PasswordInput } from '@/ui/password-input';
import { toast } from '@/ui/toast';
import { useDocumentTitle } from '@/ui/use-document-title';
import { messages } from './messages';
import { useCaptcha } from './use-captcha';
import { useFirstForm } from './use-first-form';

const StrandedChanges = lazyView(async () => (await import('./stranded-changes')).StrandedChanges);

const ForgottenPassword = lazyView(async () => (await import('./forgotten-password')).ForgottenPassword);

const StartSingleSignOn = lazyView(async () => (await import('./single-sign-on')).StartSingleSignOn);

const FinishSingleSignOn = lazyView(async () => (await import('./single-sign-on')).FinishSingleSignOn);

const captchaCodes: readonly string[] = [codes.captchaWrong, codes.captchaExpired];
const secondStepCodes: readonly string[] = [codes.otpRequired, codes.otpWrong];

/** For a shared device's lock screen, which may know who is signing in, and adds a way back. */
interface Props {
  username?: string | undefined;
  subtitle?: string | undefined;
  /** The address that a sign-in through the provider comes back to. */
  returnTo?: string | undefined;
  children?: ReactNode;
}

export function LoginPage({ username = '', subtitle, returnTo, children }: Props) {
  const t = useText(messages);
  const brandName = useBrandName();
  const captcha = useCaptcha();
  const [form, setForm] = useState({ username, password: '', captchaCode: '', otp: '' });
  /** The username whose password was right, and which needs its second step. */
  const [secondStepFor, setSecondStepFor] = useState<string>();
  const [isPasswordRight, setPasswordRight] = useState(false);
  const [forgotten, setForgotten] = useState(false);
  const [wantsPassword, setWantsPassword] = useState(false);
  const [visit, setVisit] = useState(comingBack.visit);
  useEffect(() => void (comingBack.visit = undefined), []);
  const [missing, setMissing] = useState<readonly string[]>([]);
  const [failure, setFailure] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const [action] = useState(createAction);
  const isWaiting = useStore(action.store).busy;
  const owner = strandedOwner();
  const firstForm = useFirstForm(captcha.isSettled, (values) => {
    setForm((before) => ({ ...before, ...values }));
    if (values.username || values.password) setWantsPassword(true);
  });
  useDocumentTitle(t(forgotten ? 'recoveryTitle' : 'title'));

  const needsOtp = secondStepFor === form.username;
  // After a right password, the server asks for no picture at the second step.
  const picture = needsOtp && isPasswordRight ? undefined : captcha.picture;

  type Name = keyof typeof form;
  const frame = (name: Name) => ({
    label: t(name),
    error: missing.includes(name) && !form[name] ? t(`${name}Missing`) : undefined,
  });
  const control = (name: Name) => ({
    name,
    value: form[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
      setForm((before) => ({ ...before, [name]: target.value })),
  });

  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const asked: Name[] = ['username', 'password'];
    if (needsOtp) asked.push('otp');
    if (picture) asked.push('captchaCode');
    const empty = asked.filter((name) => !form[name]);
    setMissing(empty);
    if (empty[0]) return event.currentTarget.querySelector<HTMLElement>(`[name=${empty[0]}]`)?.focus();

    if (busy) return toast('info', sessionMessages.t('inProgress'));
    setFailure(undefined);
    setBusy(true);
    try {
      const body = { ...form, otp: needsOtp ? form.otp : undefined, captchaKey: picture?.captchaKey };
      // It stays busy: the console takes over from here.
      await action.run((options) => signIn(body, options));
    } catch (error) {
      if (error instanceof ApiError) takeRefusal(error);
      // The form stays as it is, so that sending it again is a repeat, which may use the same one-time code.
      else if (!(error instanceof Cancelled)) setFailure(error);
      setBusy(false);
    }
  }

  function takeRefusal(refusal: ApiError) {
    if (captchaCodes.includes(refusal.code)) captcha.demand();
    captcha.reload();
    setPasswordRight(secondStepCodes.includes(refusal.code));
    setForm((before) => ({ ...before, captchaCode: '' }));
    if (refusal.code === codes.otpRequired) setSecondStepFor(form.username);
    else setFailure(refusal);
  }

  function backToSignIn(username: string) {
    setForm({ username, password: '', captchaCode: '', otp: '' });
    setMissing([]);
    setFailure(undefined);
    setForgotten(false);
  }

  const openForgotten = () =>
    ForgottenPassword.preload().then(
      () => setForgotten(true),
      () => setFailure(new Unreachable()),
    );

  if (visit)
    return (
      <Suspense>
        <FinishSingleSignOn visit={visit} onBack={() => setVisit(undefined)} />
      </Suspense>
    );

  if (forgotten)
    return (
      <ForgottenPassword
        username={form.username}
        served={captcha.passwordRecovery === true}
        onBack={backToSignIn}
      />
    );

  const { provider } = captcha;
  const showsForm = wantsPassword || !provider?.isPasswordForRootOnly;
  const passwordForm = (
    <chakra.form
      {...firstForm.props}
      display="flex"
      flexDirection="column"
      gap="4"
      onSubmit={(event) => void submit(event)}
    >
      <Field {...frame('username')}>
        <Input
          {...control('username')}
          autoFocus={!username}
          autoComplete="username"
          autoCapitalize="none"
          spellCheck={false}
        />
      </Field>
      <Field {...frame('password')}>
        <PasswordInput
          {...control('password')}
          autoFocus={Boolean(username)}
          autoComplete="current-password"
        />
      </Field>
      {needsOtp && (
        <Field {...frame('otp')} hint={t('otpHint')}>
          <Input
            {...control('otp')}
            autoFocus
            autoComplete="one-time-code"
            autoCapitalize="none"
            spellCheck={false}
          />
        </Field>
      )}
      {picture && (
        <Field {...frame('captchaCode')}>
          <Flex gap="2">
            <Input {...control('captchaCode')} autoComplete="off" autoCapitalize="none" spellCheck={false} />
            <Button px="0" overflow="hidden" title={t('captchaPicture')} onClick={captcha.reload}>
              <chakra.img src={picture.captchaBase64} alt={t('captchaPicture')} h="full" aspectRatio="3" />
            </Button>
          </Flex>
        </Field>
      )}
      <FormError>
        {failure !== undefined && (failure instanceof Unreachable ? t('offline') : errorText(failure))}
      </FormError>
      <Button type="submit" variant={provider ? undefined : 'solid'} aria-busy={busy || firstForm.isDue}>
        {(busy || firstForm.isDue) && <Spinner />}
        {t('title')}
      </Button>
      <CancelWait waiting={isWaiting} onCancel={action.cancel} />
      {children}
      {/* It keeps its room, so that nothing below moves when the server's answer comes. */}
      <Button
        variant="ghost"
        visibility={captcha.passwordRecovery === undefined ? 'hidden' : undefined}
        onClick={() => void openForgotten()}
      >
        {t('forgot')}
      </Button>
    </chakra.form>
  );

  return (
    <Entrance title={t('title')} subtitle={subtitle ?? t('subtitle', { name: brandName })}>
      <Suspense>
        {provider && (
          <StartSingleSignOn
            label={provider.label}
            returnTo={returnTo}
            onPassword={showsForm ? undefined : () => setWantsPassword(true)}
          >
            {children}
          </StartSingleSignOn>
        )}
      </Suspense>
      {showsForm && passwordForm}
      <Suspense>{owner && <StrandedChanges owner={owner} />}</Suspense>
    </Entrance>
  );
}
