import { Button, Flex, Input, Spinner } from '@chakra-ui/react';
import { type MouseEvent, useEffect, useState } from 'react';
import { useController, useFormContext } from 'react-hook-form';
import { useStore } from 'zustand';
import { limits } from '#contract/limits';
import { Cancelled, Unreachable } from '@/api/errors';
import type { SendOptions } from '@/api/transport';
import { defineMessages, useText } from '@/i18n/messages';
import { CancelWait } from '@/ui/cancel-wait';
import { Field } from '@/ui/field';
import { createAction } from './action';

const messages = defineMessages('codes', {
  code: ['Code', '验证码'],
  send: ['Send code', '获取验证码'],
  again: ['Send again', '重新获取'],
  wait: ['Again in {{seconds}} s', '{{seconds}} 秒后重新获取'],
  stop: ['Stop', '停止'],
  unanswered: [
    'No answer came from the server. If a code arrives all the same, you can use it.',
    '未收到服务器的响应。如果仍收到了验证码，可直接使用。',
  ],
});

/** A slow mail server is not a lost connection. Ours waits up to 10 s for each step of a delivery. */
const deliveryMs = 60_000;

interface Sending {
  /** Hands `options` to its call. Resolves with false if the form is not ready for it. */
  send: (options: SendOptions) => Promise<boolean>;
  /** Shows the server's refusal. */
  fail: (error: unknown) => void;
}

function SendButton({ send, fail, hasCode }: Sending & { hasCode: boolean }) {
  const t = useText(messages);
  const { setError } = useFormContext();
  const [action] = useState(createAction);
  const { busy } = useStore(action.store);
  const [timer, setTimer] = useState<{ sentAt: number; now: number }>();
  const seconds = timer ? limits.codeResendSeconds - Math.floor((timer.now - timer.sentAt) / 1000) : 0;

  useEffect(() => {
    if (!timer || seconds <= 0) return undefined;
    const tick = setTimeout(() => setTimer({ ...timer, now: Date.now() }), 1000);
    return () => clearTimeout(tick);
  }, [timer, seconds]);

  async function press(event: MouseEvent) {
    event.preventDefault();
    if (busy || seconds > 0) return;
    try {
      const sent = await action.run((options) => send({ ...options, workMs: deliveryMs }));
      if (sent) setTimer({ sentAt: Date.now(), now: Date.now() });
    } catch (error) {
      if (error instanceof Unreachable || error instanceof Cancelled)
        setError('root', { message: t('unanswered') });
      else fail(error);
    }
  }

  return (
    <>
      <Button
        // Enter presses a form's first submit button, and without a code, sending is the next step.
        type={timer || hasCode ? 'button' : 'submit'}
        flexShrink="0"
        aria-disabled={busy || seconds > 0}
        onClick={(event) => void press(event)}
      >
        {busy && <Spinner />}
        {seconds > 0 ? t('wait', { seconds }) : t(timer ? 'again' : 'send')}
      </Button>
      <CancelWait waiting={busy} label={t('stop')} onCancel={action.cancel} />
    </>
  );
}

/** The `code` of the form around it, with a button if the code has to be sent for. */
export function CodeField({ hint, sending }: { hint?: string | undefined; sending?: Sending }) {
  const t = useText(messages);
  const { field, fieldState } = useController<{ code: string }>({ name: 'code' });
  return (
    <Field label={t('code')} required hint={hint} error={fieldState.error?.message}>
      <Flex gap="2">
        <Input inputMode="numeric" autoComplete="one-time-code" {...field} />
        {sending && <SendButton {...sending} hasCode={Boolean(field.value)} />}
      </Flex>
    </Field>
  );
}
