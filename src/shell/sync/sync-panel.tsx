import { Button, Drawer as ChakraDrawer, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useText } from '@/i18n/messages';
import { draftFrom, type Editable } from '@/manage/collection';
import { useRegistry } from '@/manage/registry';
import { downloadChanges } from '@/offline/download';
import { type Entry, trackBlockers } from '@/offline/entry';
import { useDevice } from '@/offline/react';
import { showError } from '@/session/error-text';
import { Drawer } from '@/ui/drawer';
import { Muted } from '@/ui/text';
import { catalogue } from './catalogue';
import { Holdings } from './holdings';
import { syncMessages } from './messages';
import { ParkedCard } from './parked-card';
import { Summary } from './summary';
import { WaitingCard } from './waiting-card';

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack as="section" aria-label={title} gap="2">
      <Muted as="h3">{title}</Muted>
      {children}
    </Stack>
  );
}

const cardsAtOnce = 30;

function Changes({
  title,
  entries,
  card,
}: {
  title: string;
  entries: readonly Entry[];
  card: (entry: Entry) => ReactNode;
}) {
  const t = useText(syncMessages);
  const [count, setCount] = useState(cardsAtOnce);
  if (entries.length === 0) return null;
  return (
    <Section title={title}>
      <Stack as="ul" gap="2">
        {entries.slice(0, count).map((entry) => (
          <li key={entry.key}>{card(entry)}</li>
        ))}
      </Stack>
      {entries.length > count && (
        <Button onClick={() => setCount(count + cardsAtOnce)}>
          {t('showMore', { count: Math.min(cardsAtOnce, entries.length - count) })}
        </Button>
      )}
    </Section>
  );
}

export function SyncPanel({ editables, onClose }: { editables: readonly Editable[]; onClose: () => void }) {
  const t = useText(syncMessages);
  const entries = useDevice((state) => state.entries);
  const [fixing, setFixing] = useState<Entry | null>(null);
  const kinds = catalogue(editables, useRegistry().feeds);
  const visit = trackBlockers();
  const blockers = new Map(entries.map((entry) => [entry, visit(entry)]));
  const Form = fixing && kinds.of(fixing).Form;
  const fix = (entry: Entry) =>
    void kinds
      .of(entry)
      .Form.preload()
      .then(() => setFixing(entry), showError);

  return (
    <Drawer title={t('title')} onClose={onClose}>
      <ChakraDrawer.Body gap="5">
        <Summary />
        <Changes
          title={t('needsYou')}
          entries={entries.filter(({ parked }) => parked)}
          card={(entry) => <ParkedCard entry={entry} kinds={kinds} onFix={() => fix(entry)} />}
        />
        <Changes
          title={t('waiting')}
          entries={entries.filter(({ parked }) => !parked)}
          card={(entry) => <WaitingCard entry={entry} kinds={kinds} blocker={blockers.get(entry)} />}
        />
        {entries.length > 0 && (
          <Button alignSelf="start" onClick={() => downloadChanges(entries)}>
            <Download />
            {t('download')}
          </Button>
        )}
        <Section title={t('onDevice')}>
          <Holdings editables={editables} />
        </Section>
      </ChakraDrawer.Body>
      {Form && <Form draft={draftFrom(fixing)} onClose={() => setFixing(null)} />}
    </Drawer>
  );
}
