import { Button, Drawer as ChakraDrawer, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { type ReactNode, Suspense, useRef, useState } from 'react';
import { DeliverFileOffer } from '@/actions/deliver-file';
import { showError } from '@/actions/error-text';
import { serverHas } from '@/api/features';
import { useText } from '@/i18n/messages';
import { draftFrom, type Editable } from '@/manage/collection';
import { useRegistry } from '@/manage/registry';
import { isUnsent } from '@/offline/files/held-file';
import { chainsOf } from '@/offline/outbox/chain';
import { downloadChanges } from '@/offline/outbox/download';
import { type Entry, trackBlockers } from '@/offline/outbox/entry';
import { useDevice } from '@/offline/react';
import { Drawer } from '@/ui/drawer';
import { useKeep, useKeptState } from '@/ui/kept-state';
import { Muted } from '@/ui/text';
import { useSteadyRows } from '@/ui/use-steady-rows';
import { catalogue } from './catalogue';
import { Holdings } from './holdings';
import { LostChanges } from './lost-changes';
import { syncMessages } from './messages';
import { OthersChanges } from './others-changes';
import { ParkedCard } from './parked-card';
import { Summary } from './summary';
import { RefusedFiles, WaitingFiles } from './unsent-files';
import { WaitingCard, WaitingChange } from './waiting-card';

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack as="section" aria-label={title} gap="2">
      <Muted as="h3">{title}</Muted>
      {children}
    </Stack>
  );
}

const cardsAtOnce = 30;

/** The queued changes to one record. Only the first can be parked, since the rest wait for it. */
type Chain = readonly [Entry, ...Entry[]];

const keysIn = (chains: readonly Chain[]) => chains.flat().map(({ key }) => key);

function Cards({
  title,
  chains,
  card,
}: {
  title: string;
  chains: readonly Chain[];
  card: (chain: Chain) => ReactNode;
}) {
  const t = useText(syncMessages);
  const [count, setCount] = useState(cardsAtOnce);
  const list = useRef<HTMLDivElement>(null);
  const shown = chains.slice(0, count);
  useSteadyRows(list, keysIn(shown));
  if (chains.length === 0) return null;
  return (
    <Section title={title}>
      <Stack ref={list} as="ul" gap="2">
        {shown.map((chain) => (
          <li key={chain[0].key}>{card(chain)}</li>
        ))}
      </Stack>
      {chains.length > count && (
        <Button onClick={() => setCount(count + cardsAtOnce)}>
          {t('showMore', { count: Math.min(cardsAtOnce, chains.length - count) })}
        </Button>
      )}
    </Section>
  );
}

export function SyncPanel({ onClose }: { onClose: () => void }) {
  const t = useText(syncMessages);
  const entries = useDevice((state) => state.entries);
  const files = useDevice((state) => state.files).filter(isUnsent);
  const refusedFiles = files.filter(({ refusal }) => refusal !== undefined);
  const waitingFiles = files.filter(({ refusal }) => refusal === undefined);
  const lost = useDevice((state) => state.lost);
  const others = useDevice((state) => state.others);
  const { editables, feeds } = useRegistry();
  const kinds = catalogue(editables, feeds);
  // With its form, which stays open even if its collection is taken out meanwhile.
  const [fixing, setFixing] = useKeptState<
    { entry: Entry; Form: Editable['Form'] | undefined } | null,
    Entry
  >('fixing', null, {
    pack: ({ entry }) => entry,
    unpack: (entry) => ({ entry, Form: kinds.formOf(entry) }),
  });
  useKeep('sync panel', () => (fixing ? true : undefined));
  const visit = trackBlockers();
  const blockers = new Map(entries.map((entry) => [entry, visit(entry)]));
  const chains = chainsOf(entries);
  const parked = chains.filter(([first]) => first.parked);
  // When the last of them leaves, the sections below take its place.
  const body = useRef<HTMLDivElement>(null);
  useSteadyRows(body, [...(lost > 0 ? ['lost'] : []), ...keysIn(parked)]);

  function fix(entry: Entry) {
    const Form = kinds.formOf(entry);
    Form?.preload().then(() => setFixing({ entry, Form }), showError);
  }

  return (
    <Drawer title={t('title')} onClose={onClose}>
      <ChakraDrawer.Body ref={body} gap="5">
        <Summary />
        {lost > 0 && (
          <Section title={t('lost')}>
            <LostChanges kinds={kinds} />
          </Section>
        )}
        <Cards
          title={t('needsYou')}
          chains={parked}
          card={([entry, ...later]) => (
            <ParkedCard entry={entry} kinds={kinds} onFix={() => fix(entry)}>
              {later.map((next) => (
                <WaitingChange key={next.key} entry={next} kinds={kinds} blockers={blockers} />
              ))}
            </ParkedCard>
          )}
        />
        {refusedFiles.length > 0 && (
          <Section title={t('refusedFiles')}>
            <RefusedFiles files={refusedFiles} />
          </Section>
        )}
        <Cards
          title={t('waiting')}
          chains={chains.filter(([first]) => !first.parked)}
          card={(chain) => <WaitingCard chain={chain} kinds={kinds} blockers={blockers} />}
        />
        {waitingFiles.length > 0 && (
          <Section title={t('waitingFiles')}>
            <WaitingFiles files={waitingFiles} />
          </Section>
        )}
        {entries.length > 0 && (
          <Button alignSelf="start" onClick={() => downloadChanges(entries)}>
            <Download />
            {t('download')}
          </Button>
        )}
        {others.length > 0 && (
          <Section title={t('others')}>
            <OthersChanges others={others} />
          </Section>
        )}
        <Section title={t('onDevice')}>
          <Holdings />
        </Section>
        {serverHas('devices') && <DeliverFileOffer />}
      </ChakraDrawer.Body>
      <Suspense>
        {fixing?.Form && <fixing.Form draft={draftFrom(fixing.entry)} onClose={() => setFixing(null)} />}
      </Suspense>
    </Drawer>
  );
}
