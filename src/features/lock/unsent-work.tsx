import { Button } from '@chakra-ui/react';
import { useStore } from 'zustand';
import { showError } from '@/actions/error-text';
import { saveFile } from '@/api/save-file';
import { useText } from '@/i18n/messages';
import { useOfflineSince } from '@/offline/react';
import { packParcels } from '@/offline/shared/parcel-file';
import { roster, sharedDevice } from '@/session/shared/browser';
import { ask } from '@/ui/ask';
import { Card } from '@/ui/text';
import { messages } from './messages';

async function saveParcels() {
  const { t } = messages;
  const answer = await ask({
    title: t('saveFileTitle'),
    body: t('saveFileBody'),
    answers: [{ value: 'save', label: t('save') }],
  });
  if (!answer) return;
  const name = [t('fileName'), roster.getState().sharing?.name].join(' ');
  for (const file of await packParcels(sharedDevice, name)) saveFile(file);
}

/** What the lock screen is carrying in, or waiting to. */
export function UnsentWork() {
  const t = useText(messages);
  const count = useStore(roster, ({ people = [] }) => people.reduce((sum, { work }) => sum + work.unsent, 0));
  const isOffline = useOfflineSince() !== null;
  if (count === 0) return null;
  return (
    <Card display="flex" flexDirection="column" gap="3">
      <p role="status">{t(isOffline ? 'noSignal' : 'sending', { count })}</p>
      {isOffline && <Button onClick={() => void saveParcels().catch(showError)}>{t('saveFile')}</Button>}
    </Card>
  );
}
