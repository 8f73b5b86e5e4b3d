import { Button, Spinner, Stack } from '@chakra-ui/react';
import { useEffect, useState } from 'react';
import { useFormContext } from 'react-hook-form';
import { useStore } from 'zustand';
import { singleSignOnApi } from '#contract/single-sign-on';
import { type ActionOptions, createAction } from '@/actions/action';
import { errorText } from '@/actions/error-text';
import { call } from '@/api/client';
import { Cancelled } from '@/api/errors';
import { extendMessages, useText } from '@/i18n/messages';
import { PasswordField, useBound } from '@/manage/fields';
import { neverKeep } from '@/manage/form/use-kept-form';
import { visitKey } from '@/session/provider-visit';
import { useMe } from '@/session/session';
import { FormError } from '@/ui/field';
import { Muted } from '@/ui/text';
import { messages as profileMessages } from './messages';

const messages = extendMessages(profileMessages, {
  confirmWith: ['Confirm with {{label}}', '通过 {{label}} 确认身份'],
  confirmFirst: ['First confirm that it is you.', '请先确认是你本人。'],
  inOtherWindow: ['Sign in in the window that has opened.', '请在打开的窗口中登录。'],
  confirmed: ['{{label}} has confirmed that it is you.', '{{label}} 已确认是你本人。'],
  noWindow: [
    'The browser did not open the window. Allow pop-ups here.',
    '浏览器未能打开窗口，请允许本站弹出窗口。',
  ],
});

/** The query with which the provider sends the visit at `url` back to public/signed-in.js. */
function answerTo(url: string, signal: AbortSignal) {
  const state = new URL(url).searchParams.get('state');
  const channel = new BroadcastChannel(visitKey);
  return new Promise<string>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Cancelled()));
    channel.addEventListener('message', ({ data }: MessageEvent<string>) => {
      if (new URLSearchParams(data).get('state') === state) resolve(data);
    });
  }).finally(() => channel.close());
}

/** In a window of its own, since leaving this page would close its forms and lock a shared device. */
async function visitProvider(popup: Window, options: ActionOptions) {
  const { url, secret } = await call(
    singleSignOnApi.begin,
    { body: { freshness: 'required' } },
    options,
  ).catch((error: unknown) => {
    popup.close();
    throw error;
  });
  popup.sessionStorage.setItem(visitKey, JSON.stringify({ isPopup: true }));
  popup.location.replace(url);
  const answer = await answerTo(url, options.signal);
  await call(singleSignOnApi.confirm, { body: { secret, answer } }, options);
  return secret;
}

interface Props {
  name: string;
  label: string;
  hasPassword: boolean;
}

function PasswordOrProvider({ name, label, hasPassword }: Props) {
  const t = useText(messages);
  const form = useFormContext();
  neverKeep(form.control, name);
  const { control, frame } = useBound<string>({ name, label });
  const [action] = useState(createAction);
  const { busy } = useStore(action.store);
  const [secret, setSecret] = useState<string>();
  const [problem, setProblem] = useState('');
  useEffect(() => action.cancel, [action]);

  // A closed window cannot be noticed, so another press starts again.
  async function confirm() {
    const popup = open('', '_blank', 'popup,width=520,height=680');
    setProblem(popup ? '' : t('noWindow'));
    if (!popup) return;
    try {
      const confirmed = await action.run((options) => visitProvider(popup, options));
      setSecret(confirmed);
      form.setValue(name, confirmed, { shouldValidate: true });
    } catch (error) {
      if (!(error instanceof Cancelled)) setProblem(errorText(error));
    }
  }

  if (secret && control.value === secret && !frame.error)
    return <p role="status">{t('confirmed', { label })}</p>;
  return (
    <Stack gap="3">
      {hasPassword && <PasswordField name={name} label={t('oldPassword')} autoComplete="current-password" />}
      <Button whiteSpace="normal" onClick={() => void confirm()}>
        {busy && <Spinner />}
        {t('confirmWith', { label })}
      </Button>
      {busy && <Muted role="status">{t('inOtherWindow')}</Muted>}
      <FormError>{problem || (!hasPassword && !busy && frame.error && t('confirmFirst'))}</FormError>
    </Stack>
  );
}

/**
 * Has the user show that it is they: by their password, or by signing in at the single sign-on provider once more.
 * Either fills the form's field `name`, which the server takes as their password.
 */
export function CurrentPassword({ name }: { name: string }) {
  const t = useText(messages);
  const { username, singleSignOn } = useMe();
  return (
    <>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={username} />
      {singleSignOn ? (
        <PasswordOrProvider name={name} {...singleSignOn} />
      ) : (
        <PasswordField name={name} label={t('oldPassword')} autoComplete="current-password" />
      )}
    </>
  );
}
