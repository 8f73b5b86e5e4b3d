import { Button, chakra, Flex, Icon, IconButton, Stack } from '@chakra-ui/react';
import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { hrefOf } from './address';
import { styled } from './styled';
import { dismiss, durationsMs, type Note, useNotes } from './toast';
import { useSteadyRows } from './use-steady-rows';

const looks = {
  success: { icon: CircleCheck, color: 'success.fg' },
  info: { icon: Info, color: 'primary.fg' },
  warning: { icon: TriangleAlert, color: 'warning.fg' },
  error: { icon: CircleAlert, color: 'danger.fg' },
};

function Toast({ note }: { note: Note }) {
  const t = useText(common);
  // It stays for as long as the keyboard or the pointer is on one of its buttons.
  const [held, setHeld] = useState(false);
  useEffect(() => {
    const timer = held ? undefined : setTimeout(() => dismiss(note), durationsMs[note.channel]);
    return () => clearTimeout(timer);
  }, [note, held]);

  const { icon, color } = looks[note.type];
  const [hold, release] = [() => setHeld(true), () => setHeld(false)];
  const closing = {
    variant: 'ghost',
    pointerEvents: 'auto',
    onClick: () => dismiss(note),
    onFocus: hold,
    onBlur: release,
    onPointerEnter: hold,
    onPointerLeave: release,
  } as const;
  return (
    <Flex role="status" align="center" gap="2.5" maxW="28rem" ps="3.5" pe="1" py="1" layerStyle="floating">
      <Icon as={icon} color={color} />
      <chakra.p overflowWrap="anywhere">{note.text}</chakra.p>
      {note.link && (
        <Button asChild color="primary.fg" me="-2" {...closing}>
          <a href={hrefOf(note.link.to)}>{note.link.label}</a>
        </Button>
      )}
      <IconButton aria-label={t('dismiss')} {...closing}>
        <X />
      </IconButton>
    </Flex>
  );
}

function Channel({ channel }: { channel: Note['channel'] }) {
  const notes = useNotes().filter((note) => note.channel === channel);
  const stack = useRef<HTMLDivElement>(null);
  useSteadyRows(
    stack,
    notes.map(({ text }) => text),
  );
  return (
    <Stack ref={stack} aria-live="polite" data-channel={channel} gap="2">
      {notes.map((note) => (
        <Toast key={note.text} note={note} />
      ))}
    </Stack>
  );
}

const BelowHeader = styled('div', {
  base: {
    position: 'fixed',
    top: 'calc(3.75rem + env(safe-area-inset-top))',
    insetX: '16px',
    zIndex: 'toast',
    pointerEvents: 'none',
    '& > [data-channel=notification]': { alignItems: 'end' },
    '& > [data-channel=toast]': {
      alignItems: 'center',
      '&:not(:empty)': { mb: '2' },
      // In a window this wide, the header's centre is clear of the buttons at its ends.
      xl: { position: 'fixed', top: 'calc(16px + env(safe-area-inset-top))', insetX: '16px' },
    },
    // What the header's buttons open hangs in the same place, and so does a banner.
    'body:has(header [aria-haspopup][aria-expanded=true]) &, body:has([data-banner]):not(:has([aria-modal=true])) &':
      {
        top: 'auto',
        bottom: 'calc(16px + env(safe-area-inset-bottom))',
        '& > [data-channel=notification]': { alignItems: 'start' },
      },
  },
});

/** Toasts in the centre and notifications at the right. Clicks pass through to what is beneath. */
export const Toasts = () => (
  <BelowHeader data-toasts>
    <Channel channel="toast" />
    <Channel channel="notification" />
  </BelowHeader>
);
