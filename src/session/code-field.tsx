import { Button, Flex, Input } from '@chakra-ui/react';
import { type MouseEvent, useEffect, useState } from 'react';
import { useController } from 'react-hook-form';
import { limits } from '#contract/limits';
import { defineMessages, useText } from '@/i18n/messages';
import { Field } from '@/ui/field';

const messages = defineMessages('codes', {
  code: ['Code', '验证码'],
  send: ['Send code', '获取验证码'],
  again: ['Send again', '重新获取'],
  wait: ['Again in {{seconds}} s', '{{seconds}} 秒后重新获取'],
});

/** `send` resolves with whether it did, having shown the reason if not. */
function SendButton({ send, hasCode }: { send: () => Promise<boolean>; hasCode: boolean }) {
  const t = useText(messages);
  const [busy, setBusy] = useState(false);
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
    setBusy(true);
    if (await send()) setTimer({ sentAt: Date.now(), now: Date.now() });
    setBusy(false);
  }

  return (
    <Button
      // Enter presses a form's first submit button, and without a code, sending is the next step.
      type={timer || hasCode ? 'button' : 'submit'}
      flexShrink="0"
      aria-disabled={busy || seconds > 0}
      onClick={(event) => void press(event)}
    >
      {seconds > 0 ? t('wait', { seconds }) : t(timer ? 'again' : 'send')}
    </Button>
  );
}

/** The `code` of the form around it, with a button if the code has to be sent for. */
export function CodeField({ hint, send }: { hint?: string | undefined; send?: () => Promise<boolean> }) {
  const t = useText(messages);
  const { field, fieldState } = useController<{ code: string }>({ name: 'code' });
  return (
    <Field label={t('code')} required hint={hint} error={fieldState.error?.message}>
      <Flex gap="2">
        <Input inputMode="numeric" autoComplete="one-time-code" {...field} />
        {send && <SendButton send={send} hasCode={Boolean(field.value)} />}
      </Flex>
    </Field>
  );
}
