import { Button, Flex, Input } from '@chakra-ui/react';
import { LocateFixed, MapPin } from 'lucide-react';
import { useRef, useState } from 'react';
import { coordinatesOf, type LocationField, locationKind, type Position } from '#contract/fields/location';
import { useText } from '@/i18n/messages';
import { useBound } from '@/manage/fields';
import { useBeforeSave } from '@/manage/form/before-save';
import { Field } from '@/ui/field';
import { Muted } from '@/ui/text';
import type { Controls, InputProps, WholeValueProps } from './controls';
import { messages } from './messages';
import { OutwardLink } from './outward-link';

/** Long enough for a cold start of GPS, with no network to help it. */
const longestWaitMs = 45_000;

/** Why the browser has told no location. */
function failureOf(error: GeolocationPositionError) {
  if (error.code === error.TIMEOUT) return 'locationTimedOut';
  if (error.code !== error.PERMISSION_DENIED) return 'locationUnknown';
  return isSecureContext ? 'locationRefused' : 'locationNeedsHttps';
}

function LocationInput({ field, ...bound }: InputProps<LocationField>) {
  const t = useText(messages);
  // What is typed stays text until the form is checked.
  const { control, frame } = useBound<Position | string | null>(bound);
  const { value } = control;
  const position = typeof value === 'object' ? value : null;
  const [state, setState] = useState<'locating' | 'stillLocating' | ReturnType<typeof failureOf>>();
  const button = useRef<HTMLButtonElement>(null);
  /** Stands for the search whose answer is awaited. A browser's search cannot be called off, only ignored. */
  const search = useRef<symbol>(undefined);

  function stop(failure?: ReturnType<typeof failureOf>) {
    search.current = undefined;
    setState(failure);
  }

  function locate() {
    if (search.current) return;
    const own = (search.current = Symbol('search'));
    setState('locating');
    navigator.geolocation.getCurrentPosition(
      ({ coords: { latitude: lat, longitude: lng, accuracy } }) => {
        if (search.current !== own) return;
        stop();
        control.onChange(locationKind.schema(field).parse({ lat, lng, accuracy }));
      },
      (error) => search.current === own && stop(failureOf(error)),
      { enableHighAccuracy: true, timeout: longestWaitMs },
    );
  }

  // A search may take too long to wait for, so the first Save only tells of it.
  useBeforeSave(() => {
    if (state !== 'locating') return true;
    setState('stillLocating');
    button.current?.focus();
    return false;
  });

  const accuracy = position?.accuracy ? t('accuracy', { metres: position.accuracy }) : undefined;
  return (
    <Field {...frame} hint={<span role="status">{state ? t(state) : (accuracy ?? frame.hint)}</span>}>
      <Flex gap="2" w="full" wrap="wrap">
        <Input
          {...control}
          flex="1 1 12rem"
          autoComplete="off"
          placeholder={t('coordinates')}
          value={position ? coordinatesOf(position) : ((value as string | null) ?? '')}
          onInput={() => stop()}
        />
        <Button ref={button} onClick={locate}>
          <LocateFixed />
          {t('useMyLocation')}
        </Button>
      </Flex>
    </Field>
  );
}

/** Apple's systems have no app for the standard `geo:` address. */
const mapAddress = ({ lat, lng }: Position) =>
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) ? `maps:?q=${lat},${lng}` : `geo:${lat},${lng}`;

function LocationDetail({ value }: WholeValueProps<LocationField>) {
  const t = useText(messages);
  const position = value as Position;
  return (
    <Flex align="center" columnGap="3" rowGap="1" wrap="wrap">
      <div>
        {coordinatesOf(position)}
        {position.accuracy ? (
          <Muted fontSize="xs">{t('accuracy', { metres: position.accuracy })}</Muted>
        ) : null}
      </div>
      <Button asChild css={{ '@media print': { display: 'none' } }}>
        <a href={mapAddress(position)}>
          <MapPin />
          {t('openMap')}
        </a>
      </Button>
    </Flex>
  );
}

export const locationControls: Controls<LocationField, Position> = {
  Input: LocationInput,
  Detail: LocationDetail,
  Cell: ({ value }) => <OutwardLink href={mapAddress(value)}>{coordinatesOf(value)}</OutwardLink>,
};
