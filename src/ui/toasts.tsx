import { Button, chakra, Flex, Icon, IconButton, Stack } from '@chakra-ui/react';
import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { hrefOf } from './address';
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

/** What those buttons open hangs where the notifications are, and so does a banner. They move to the opposite corner meanwhile. */
const givingWay = {
  'body:has(header [aria-haspopup][aria-expanded=true]) &, body:has([data-banner]):not(:has([aria-modal=true])) &':
    {
      top: 'auto',
      bottom: 'calc(16px + env(safe-area-inset-bottom))',
      alignItems: 'start',
    },
};

function Channel({ channel }: { channel: Note['channel'] }) {
  const notes = useNotes().filter((note) => note.channel === channel);
  const isToast = channel === 'toast';
  const stack = useRef<HTMLDivElement>(null);
  useSteadyRows(
    stack,
    notes.map(({ text }) => text),
  );
  return (
    <Stack
      ref={stack}
      aria-live="polite"
      data-toasts={channel}
      position="fixed"
      // A notification comes unasked, so it keeps below the header's buttons.
      top={isToast ? 'calc(16px + env(safe-area-inset-top))' : 'calc(3.75rem + env(safe-area-inset-top))'}
      insetX="16px"
      zIndex="toast"
      align={isToast ? 'center' : 'end'}
      gap="2"
      pointerEvents="none"
      css={isToast ? undefined : givingWay}
    >
      {notes.map((note) => (
        <Toast key={note.text} note={note} />
      ))}
    </Stack>
  );
}

/** Toasts at the top centre and notifications at the top right. Clicks pass through to what is beneath. */
export const Toasts = () =>
  (['toast', 'notification'] as const).map((channel) => <Channel key={channel} channel={channel} />);
