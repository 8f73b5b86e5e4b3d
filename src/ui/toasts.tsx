import { chakra, Flex, Icon, IconButton, Stack } from '@chakra-ui/react';
import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { dismiss, durationsMs, type Note, useNotes } from './toast';

const looks = {
  success: { icon: CircleCheck, color: 'success.fg' },
  info: { icon: Info, color: 'primary.fg' },
  warning: { icon: TriangleAlert, color: 'warning.fg' },
  error: { icon: CircleAlert, color: 'danger.fg' },
};

function Toast({ note }: { note: Note }) {
  const t = useText(common);
  // It stays for as long as the keyboard or the pointer is on its button.
  const [held, setHeld] = useState(false);
  useEffect(() => {
    const timer = held ? undefined : setTimeout(() => dismiss(note), durationsMs[note.channel]);
    return () => clearTimeout(timer);
  }, [note, held]);

  const { icon, color } = looks[note.type];
  const [hold, release] = [() => setHeld(true), () => setHeld(false)];
  return (
    <Flex role="status" align="center" gap="2.5" maxW="28rem" ps="3.5" pe="1" py="1" layerStyle="floating">
      <Icon as={icon} color={color} />
      <chakra.p overflowWrap="anywhere">{note.text}</chakra.p>
      <IconButton
        variant="ghost"
        pointerEvents="auto"
        aria-label={t('dismiss')}
        onClick={() => dismiss(note)}
        onFocus={hold}
        onBlur={release}
        onPointerEnter={hold}
        onPointerLeave={release}
      >
        <X />
      </IconButton>
    </Flex>
  );
}

/** Toasts at the top centre and notifications at the top right. Clicks pass through to what is beneath. */
export function Toasts() {
  const notes = useNotes();
  return (['toast', 'notification'] as const).map((channel) => (
    <Stack
      key={channel}
      aria-live="polite"
      data-toasts={channel}
      position="fixed"
      top="calc(16px + env(safe-area-inset-top))"
      insetX="16px"
      zIndex="toast"
      align={channel === 'toast' ? 'center' : 'end'}
      gap="2"
      pointerEvents="none"
    >
      {notes.map((note) => note.channel === channel && <Toast key={note.text} note={note} />)}
    </Stack>
  ));
}
