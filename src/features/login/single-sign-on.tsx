import { Button, chakra, Flex, Input, Spinner, Stack } from '@chakra-ui/react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useStore } from 'zustand';
import { codes } from '#contract/codes';
import type { ComingBack, Freshness, singleSignOnApi } from '#contract/single-sign-on';
import { type ActionOptions, createAction } from '@/actions/action';
import { errorText } from '@/actions/error-text';
import { call, credentials } from '@/api/client';
import { withoutSchemas } from '@/api/early-calls';
import { ApiError, Cancelled, isTransient, Unreachable } from '@/api/errors';
import { isSharedDevice } from '@/api/own-storage';
import { common } from '@/i18n/common';
import { extendMessages, useText } from '@/i18n/messages';
import { visitKey } from '@/session/provider-visit';
import { beginSession } from '@/session/sign-in';
import { CancelWait } from '@/ui/cancel-wait';
import { Entrance } from '@/ui/entrance';
import { Field, FormError } from '@/ui/field';
import { messages as loginMessages } from './messages';

const messages = extendMessages(loginMessages, {
  withProvider: ['Sign in with {{label}}', '通过 {{label}} 登录'],
  or: ['or', '或'],
  asRoot: ['Super administrator’s sign-in', '超级管理员登录'],
  finishing: ['Checking who you are…', '正在核实你的身份…'],
  secondStep: ['Your account also asks for a code.', '你的账号还需要两步验证。'],
  unfinished: ['You are not signed in yet.', '尚未完成登录。'],
  otherTab: [
    'This sign-in began in another tab, or at another address. Start again here.',
    '本次登录是在其他标签页或其他网址发起的，请在此重新登录。',
  ],
  startAgain: ['Back to sign-in', '返回登录'],
});

const open = { method: 'POST', access: 'public' } as const;
const begin = withoutSchemas<typeof singleSignOnApi.begin>({ ...open, path: '/auth/sso/begin' });
const finish = withoutSchemas<typeof singleSignOnApi.finish>({
  ...open,
  path: '/auth/sso/finish',
  secret: 'request',
});

/** One call to the server at a time, with what went wrong and a way to cancel. */
function useStep() {
  const t = useText(messages);
  const [action] = useState(createAction);
  const { busy } = useStore(action.store);
  const [failure, setFailure] = useState<unknown>();
  return {
    busy,
    failure,
    cancel: action.cancel,
    problem: failure !== undefined && (failure instanceof Unreachable ? t('offline') : errorText(failure)),
    run: (work: (options: ActionOptions) => Promise<void>) => {
      setFailure(undefined);
      action.run(work).catch((error: unknown) => error instanceof Cancelled || setFailure(error));
    },
  };
}

let hasTriedBefore = false;

/** The provider still knows whoever used this browser last, who may have signed out or been refused here. */
function freshnessNeeded(): Freshness {
  if (isSharedDevice()) return 'required';
  return hasTriedBefore || credentials.signIn.getState().endReason === 'signed-out' ? 'preferred' : 'any';
}

interface StartProps {
  label: string;
  /** The address to come back to, if not the present one. */
  returnTo: string | undefined;
  /** Given while the password form is hidden: shows it. */
  onPassword: (() => void) | undefined;
  /** Shown while it is hidden. */
  children: ReactNode;
}

export function StartSingleSignOn({ label, returnTo, onPassword, children }: StartProps) {
  const t = useText(messages);
  const step = useStep();
  const { cancel } = step;
  useEffect(() => cancel, [cancel]);

  async function leave(options: ActionOptions) {
    const { url, secret } = await call(begin, { body: { freshness: freshnessNeeded() } }, options);
    sessionStorage.setItem(visitKey, JSON.stringify({ secret, hash: returnTo ?? location.hash }));
    location.assign(url);
  }

  const line = { content: '""', flex: '1', borderTopWidth: '1px' };
  return (
    <Stack gap="4">
      <Button
        variant="solid"

        whiteSpace="normal"
        autoFocus={Boolean(onPassword)}
        aria-busy={step.busy}
        onClick={() => step.busy || step.run(leave)}
      >
        {step.busy && <Spinner />}
        {t('withProvider', { label })}
      </Button>
      <FormError>{step.problem}</FormError>
      <CancelWait waiting={step.busy} onCancel={cancel} />
      {onPassword ? (
        <>
          {children}
          <Button variant="ghost" onClick={onPassword}>
            {t('asRoot')}
          </Button>
        </>
      ) : (
        <Flex align="center" gap="3" color="fg.muted" _before={line} _after={line}>
          {t('or')}
        </Flex>
      )}
    </Stack>
  );
}

interface FinishProps {
  visit: ComingBack;
  onBack: () => void;
}

/** Signs in whoever has come back from the provider, with their two-factor code if they have one. */
function FinishOwnVisit({ visit, onBack }: FinishProps) {
  const t = useText(messages);
  const { busy, failure, problem, run, cancel } = useStep();
  const [needsOtp, setNeedsOtp] = useState(false);
  const [otp, setOtp] = useState('');

  const send = () =>
    run(async (options) => {
      const { secret, answer } = visit;
      try {
        beginSession(await call(finish, { body: { secret, answer, otp } }, options));
      } catch (error) {
        if (needsOtp || !(error instanceof ApiError && error.code === codes.otpRequired)) throw error;
        setNeedsOtp(true);
      }
    });
  const sendAtOnce = useEffectEvent(send);
  useEffect(() => {
    hasTriedBefore = true;
    sendAtOnce();
    return cancel;
  }, [cancel]);

  const subtitle = needsOtp ? 'secondStep' : problem ? 'unfinished' : 'finishing';
  return (
    <Entrance title={t('title')} subtitle={t(subtitle)}>
      <chakra.form
        display="flex"
        flexDirection="column"
        gap="4"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) send();
        }}
      >
        {needsOtp && (
          <Field label={t('otp')} hint={t('otpHint')}>
            <Input
              value={otp}
              onChange={({ target }) => setOtp(target.value)}
              autoFocus
              autoComplete="one-time-code"
              autoCapitalize="none"
              spellCheck={false}
            />
          </Field>
        )}
        <FormError>{problem}</FormError>
        {needsOtp || isTransient(failure) ? (
          <Button type="submit" variant="solid" aria-busy={busy}>
            {busy && <Spinner />}
            {needsOtp ? t('title') : common.t('retry')}
          </Button>
        ) : (
          !problem && <Spinner />
        )}
        <Button onClick={onBack}>{t('startAgain')}</Button>
      </chakra.form>
    </Entrance>
  );
}

/** A provider's sign-in link, sent by mail, opens in a new tab. That has the answer, but not the secret to use it with. */
export function FinishSingleSignOn({ visit, onBack }: FinishProps) {
  const t = useText(messages);
  if (visit.secret) return <FinishOwnVisit visit={visit} onBack={onBack} />;
  return (
    <Entrance title={t('title')} subtitle={t('unfinished')}>
      <FormError>{t('otherTab')}</FormError>
      <Button variant="solid" autoFocus onClick={onBack}>
        {t('startAgain')}
      </Button>
    </Entrance>
  );
}
