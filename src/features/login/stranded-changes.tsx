import { Button, chakra } from '@chakra-ui/react';
import { useEffect, useState } from 'react';
import { useText } from '@/i18n/messages';
import { outbox } from '@/offline/device';
import { downloadChanges } from '@/offline/download';
import type { Entry } from '@/offline/entry';
import { Card, Muted } from '@/ui/text';
import { messages } from './messages';

const namesShown = 5;

/** The unsent changes of the user whose session has just ended in this tab. */
export function StrandedChanges({ owner }: { owner: string }) {
  const t = useText(messages);
  const [entries, setEntries] = useState<Entry[]>([]);
  useEffect(() => void outbox.list(owner).then((held) => setEntries(held.entries)), [owner]);
  if (entries.length === 0) return null;

  const names = [...new Set(entries.map(({ label }) => label))];
  return (
    <Card as="section" display="flex" flexDirection="column" gap="2">
      <chakra.h2 fontWeight="medium">{t('stranded', { count: entries.length })}</chakra.h2>
      <chakra.p overflowWrap="anywhere">
        {names.slice(0, namesShown).join(' · ')}
        {names.length > namesShown && ' …'}
      </chakra.p>
      <Muted>{t('strandedHint')}</Muted>
      <Button onClick={() => downloadChanges(entries)}>{t('download')}</Button>
    </Card>
  );
}
