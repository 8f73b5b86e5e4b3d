import { Button, chakra, Grid, Input, Spinner } from '@chakra-ui/react';
import { ArrowRight, Delete } from 'lucide-react';
import { type FormEvent, type PointerEvent, useRef, useState } from 'react';
import { useText } from '@/i18n/messages';
import { pinDigits } from '@/offline/shared/pin';
import { onLowScreen } from '@/preferences/screen';
import { FormError } from '@/ui/field';
import { messages } from './messages';

interface Props {
  /** If the PIN's length is known, its last digit submits it. */
  digits?: number | undefined;
  error?: string | undefined;
  isWaiting?: boolean;
  /** The pad takes nothing more until this has settled, and then starts empty. */
  onSubmit: (pin: string) => unknown;
}

/** For the `Entrance` around a pad. On a phone on its side, the keys stand beside all the rest. */
export const besideKeys = {
  [onLowScreen]: {
    position: 'relative',
    maxW: '42rem',
    gap: '3',
    pt: '0',
    pb: '0',
    pe: '16.5rem',
    '& [data-keys]': { position: 'absolute', top: '0', right: '0', w: '15rem' },
    '& form': { gap: '1' },
    '& input': { h: 'control' },
    '& [data-message]': { minH: '12' },
  },
};

/** The field keeps the focus, so that taps and a keyboard can be mixed. */
const key = { h: '3.5rem', fontSize: 'xl', onPointerDown: (event: PointerEvent) => event.preventDefault() };

/** A PIN's field, with keys large enough for gloves. An iPad has no keypad of its own. */
export function PinPad({ digits, error, isWaiting = false, onSubmit }: Props) {
  const t = useText(messages);
  const [pin, setPin] = useState('');
  const [isBusy, setBusy] = useState(false);
  // Two taps can come before React has drawn the first.
  const latest = useRef({ pin, isBusy });
  function show(next: string, busy = false) {
    latest.current = { pin: next, isBusy: busy };
    setPin(next);
    setBusy(busy);
  }

  async function submit(entered: string) {
    if (latest.current.isBusy || isWaiting || !entered) return;
    show(entered, true);
    try {
      await onSubmit(entered);
    } finally {
      show('');
    }
  }

  function type(text: string) {
    if (latest.current.isBusy || isWaiting) return;
    // A Chinese keyboard may give full-width digits.
    const next = text
      .normalize('NFKC')
      .replaceAll(/\D/g, '')
      .slice(0, digits ?? pinDigits.most);
    show(next);
    if (next.length === digits) void submit(next);
  }

  function onFormSubmit(event: FormEvent) {
    event.preventDefault();
    // Too few digits would only spend a try.
    if (!digits) void submit(latest.current.pin);
  }

  const digit = (value: string) => (
    <Button key={value} {...key} disabled={isWaiting} onClick={() => type(latest.current.pin + value)}>
      {value}
    </Button>
  );

  return (
    <chakra.form display="flex" flexDirection="column" gap="3" aria-busy={isBusy} onSubmit={onFormSubmit}>
      <Input
        type="password"
        inputMode="none"
        // No browser offers to save one of these.
        autoComplete="one-time-code"
        autoFocus
        aria-label={t('pin')}
        h="3.5rem"
        textAlign="center"
        css={{ '&&': { fontSize: '1.75rem' } }}
        letterSpacing="0.3em"
        value={pin}
        onChange={({ target }) => type(target.value)}
      />
      <Grid data-keys templateColumns="repeat(3, 1fr)" gap="2" touchAction="manipulation">
        {Array.from('123456789', digit)}
        <Button
          {...key}
          variant="ghost"
          aria-label={t('eraseDigit')}
          onClick={() => type(latest.current.pin.slice(0, -1))}
        >
          <Delete />
        </Button>
        {digit('0')}
        {digits ? (
          isBusy && <Spinner m="auto" />
        ) : (
          <Button {...key} type="submit" variant="solid" aria-label={t('next')}>
            {isBusy ? <Spinner /> : <ArrowRight />}
          </Button>
        )}
      </Grid>
      {/* Below the keys, which must not move under a finger. */}
      <chakra.div data-message minH="3.75rem">
        <FormError>{error}</FormError>
      </chakra.div>
    </chakra.form>
  );
}
