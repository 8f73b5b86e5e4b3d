import { Button, Flex, Input } from '@chakra-ui/react';
import { LocateFixed } from 'lucide-react';
import { useState } from 'react';
import { coordinatesOf, type LocationField, locationKind, type Position } from '#contract/fields/location';
import { useText } from '@/i18n/messages';
import { useBound } from '@/manage/fields';
import { Field } from '@/ui/field';
import type { Controls, InputProps } from './controls';
import { messages } from './messages';
import { OutwardLink } from './outward-link';

/** Long enough for a cold start of GPS, with no network to help it. */
const longestWaitMs = 45_000;

function LocationInput({ field, ...bound }: InputProps<LocationField>) {
  const t = useText(messages);
  // What is typed stays text until the form is checked.
  const { control, frame } = useBound<Position | string | null>(bound);
  const { value } = control;
  const position = typeof value === 'object' ? value : null;
  const [state, setState] = useState<'locating' | 'locationRefused' | 'locationUnknown'>();

  function locate() {
    if (state === 'locating') return;
    setState('locating');
    navigator.geolocation.getCurrentPosition(
      ({ coords: { latitude: lat, longitude: lng, accuracy } }) => {
        setState(undefined);
        control.onChange(locationKind.schema(field).parse({ lat, lng, accuracy }));
      },
      (error) => setState(error.code === error.PERMISSION_DENIED ? 'locationRefused' : 'locationUnknown'),
      { enableHighAccuracy: true, timeout: longestWaitMs },
    );
  }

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
          onInput={() => setState(undefined)}
        />
        <Button onClick={locate}>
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

export const locationControls: Controls<LocationField, Position> = {
  Input: LocationInput,
  Cell: ({ value }) => <OutwardLink href={mapAddress(value)}>{coordinatesOf(value)}</OutwardLink>,
};
