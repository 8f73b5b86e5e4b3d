import { Button, Flex } from '@chakra-ui/react';
import { useState } from 'react';
import type { Bytes } from '#contract/cipher';
import { errorText } from '@/actions/error-text';
import { isStorageFull } from '@/api/errors';
import { useText } from '@/i18n/messages';
import { tryPin } from '@/offline/shared/people';
import { mostFailures } from '@/offline/shared/pin';
import type { Person } from '@/offline/shared/shared-database';
import { reloadRoster, rosterChanged, sharedDevice } from '@/session/shared/browser';
import { Entrance } from '@/ui/entrance';
import { useDocumentTitle } from '@/ui/use-document-title';
import { messages } from './messages';
import { besideKeys, PinPad } from './pin-pad';
import { useWait } from './use-wait';

interface Props {
  person: Person;
  onUnlocked: (dataKey: Bytes) => Promise<void>;
  onPassword: () => void;
  onSwitch: () => void;
}

/** Asks one person for their PIN. */
export function Unlock({ person, onUnlocked, onPassword, onSwitch }: Props) {
  const t = useText(messages);
  const [failure, setFailure] = useState<{ error: unknown } | 'wrong'>();
  const wait = useWait(person);
  useDocumentTitle(t('sharedDevice'));

  async function submit(pin: string) {
    setFailure(undefined);
    try {
      const dataKey = await tryPin(sharedDevice.database, person.userId, pin);
      if (dataKey) return await onUnlocked(dataKey);
      rosterChanged();
      await reloadRoster();
      setFailure('wrong');
    } catch (error) {
      setFailure({ error });
    }
  }

  const left = mostFailures - person.failures;
  const lines = [
    failure === 'wrong' && (left <= 5 ? t('triesLeft', { count: left }) : t('wrongPin')),
    typeof failure === 'object' &&
      (isStorageFull(failure.error) ? t('storageFull') : errorText(failure.error)),
    wait > 0 && t('wait', { count: wait }),
  ];
  return (
    <Entrance css={besideKeys} title={person.name} subtitle={t('enterPin')}>
      <PinPad
        digits={person.pin?.digits}
        error={lines.filter(Boolean).join(' ')}
        isWaiting={wait > 0}
        onSubmit={submit}
      />
      <Flex gap="2" wrap="wrap" mt="-3">
        <Button flex="1 0 auto" onClick={onSwitch}>
          {t('switchUser')}
        </Button>
        <Button flex="1 0 auto" variant="ghost" onClick={onPassword}>
          {t('forgotPin')}
        </Button>
      </Flex>
    </Entrance>
  );
}
