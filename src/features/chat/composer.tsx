import { chakra, Flex, IconButton, Textarea } from '@chakra-ui/react';
import { SendHorizontal } from 'lucide-react';
import { type KeyboardEvent, useId, useRef } from 'react';
import { chatApi } from '#contract/chat';
import { limits } from '#contract/limits';
import { fieldProblems } from '#contract/problems';
import { showError } from '@/actions/error-text';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import { useKeptState } from '@/ui/kept-state';
import { Muted } from '@/ui/text';
import { useUnsaved } from '@/ui/unsaved';
import { messages } from './messages';
import { sendMessage } from './writes';

const nearLimit = limits.chatChars - 200;

/** The code of a key that an input method has taken. Safari gives no other sign for the Enter that ends a word. */
const takenByInputMethod = 229;

export function Composer({ onSend }: { onSend: () => void }) {
  const t = useText(messages);
  const { number } = useFormat();
  const language = useLanguage();
  const hintId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useKeptState('message', '');
  const { length } = text.trim();
  useUnsaved(length > 0);

  const checked = chatApi.send.body.safeParse({ content: text }, { reportInput: true });
  const problem = length > 0 && checked.error && fieldProblems(checked.error.issues, language).content;
  const count =
    length > nearLimit && t('length', { length: number(length), limit: number(limits.chatChars) });
  const note = [problem, count].filter(Boolean).join(' · ');
  // An on-screen keyboard has no Shift+Enter, so there Enter starts a line and the button sends.
  const enterSends = !matchMedia('(pointer: coarse)').matches;

  function send() {
    box.current?.focus();
    if (!checked.success) return;
    const { content } = checked.data;
    setText('');
    onSend();
    sendMessage(content).catch((error: unknown) => {
      setText((since) => [content, since].filter(Boolean).join('\n'));
      showError(error);
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    const isComposing = event.nativeEvent.isComposing || event.keyCode === takenByInputMethod;
    if (event.key !== 'Enter' || event.shiftKey || isComposing || !enterSends) return;
    event.preventDefault();
    send();
  }

  return (
    <chakra.div px="3" pt="3" pb={note || enterSends ? '2' : '3'} borderTopWidth="1px">
      <Flex align="end" gap="2">
        <Textarea
          ref={box}
          rows={1}
          // A text that is back after a lock would be sent by an Enter too many after the PIN.
          autoFocus={enterSends && !text}
          autoresize
          maxH="10rem"
          py="calc((var(--control) - 1.5em) / 2 - 1px)"
          dir="auto"
          aria-label={t('message')}
          aria-describedby={hintId}
          aria-invalid={Boolean(problem)}
          placeholder={t('placeholder')}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton
          variant="solid"
          aria-label={t('send')}
          title={t('send')}
          disabled={!checked.success}
          onClick={send}
        >
          <SendHorizontal />
        </IconButton>
      </Flex>
      <Muted
        id={hintId}
        mt="1"
        fontSize="xs"
        color={problem ? 'danger.fg' : undefined}
        _empty={{ display: 'none' }}
      >
        {note || (enterSends && t('keys'))}
      </Muted>
    </chakra.div>
  );
}
