import { Box, Button, chakra, Flex } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { limits } from '#contract/limits';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Feed } from '@/manage/collection';
import { useRegistry } from '@/manage/registry';
import { backlog } from '@/offline/backlog';
import { useDevice, useInstallation } from '@/offline/react';
import { optionListNames } from '@/sync/options/option-lists';
import { Card, Muted } from '@/ui/text';
import { headerMessages } from './header-messages';
import { isSafariTab, useInstallOffer } from './install-offer';
import { statusMessages } from './status-messages';

interface LineProps {
  name: string;
  note: string;
  figure?: string | undefined;
  isWarning?: boolean;
}

function Line({ name, note, figure, isWarning }: LineProps) {
  return (
    <Flex as="li" align="center" gap="3">
      <Box flex="1">
        {name}
        <Muted fontSize="xs" color={isWarning ? 'warning.fg' : 'fg.muted'}>
          {note}
        </Muted>
      </Box>
      <chakra.span color="fg.muted" whiteSpace="nowrap">
        {figure}
      </chakra.span>
    </Flex>
  );
}

function SnapshotLine({ collection }: { collection: Pick<Feed, 'messages'> & { resource: string } }) {
  const t = useText(statusMessages);
  const name = useText(collection.messages)('plural');
  const { number, moment } = useFormat();
  const head = useDevice(({ heads }) => heads[collection.resource]);
  if (!head) return <Line name={name} note={t('downloading')} />;

  const { note, held } = {
    complete: { note: t('updated', { time: moment(head.at) }), held: head.total },
    partial: { note: t('downloading'), held: Math.min(head.received, head.total) },
    'too-large': { note: t('tooLarge', { limit: number(limits.rowsOnDevice) }), held: 0 },
  }[head.state];
  // Release 2.0.0 kept no count.
  const figure = head.isOldFormat
    ? undefined
    : t('countOf', { held: number(held), total: number(head.total) });
  return <Line name={name} note={note} figure={figure} isWarning={head.state === 'too-large'} />;
}

function ExcerptLine({ feed }: { feed: Feed }) {
  const t = useText(statusMessages);
  const name = useText(feed.messages)('plural');
  const { number, moment } = useFormat();
  const held = useDevice(({ excerpts }) => excerpts[feed.resource]);
  if (held === undefined) return null;
  if (!held) return <Line name={name} note={t('downloading')} />;
  return <Line name={name} note={t('updated', { time: moment(held.at) })} figure={number(held.count)} />;
}

function ExtrasLine() {
  const t = useText(statusMessages);
  const extras = useStore(backlog.state, (state) => state.extras);
  const notes = {
    stored: 'extrasStored',
    outdated: 'extrasStored',
    pending: 'downloading',
    failed: 'extrasFailed',
  } as const;
  return <Line name={t('extras')} note={t(notes[extras])} />;
}

/** Whether the browser has declined to protect this site's data from being cleared. */
function useMayBeCleared() {
  const [persisted, setPersisted] = useState(true);
  useEffect(() => void navigator.storage?.persisted().then(setPersisted), []);
  return !persisted;
}

/** What this device holds, and since when. */
export function Holdings() {
  const t = useText(statusMessages);
  const header = useText(headerMessages);
  const resources = useDevice((state) => state.resources);
  const { editables, feeds } = useRegistry();
  const { shell } = useInstallation();
  const offerInstall = useInstallOffer();
  const mayBeCleared = useMayBeCleared();
  const inSafari = isSafariTab();
  const installButton = offerInstall && (
    <Button alignSelf="start" onClick={offerInstall}>
      <Download />
      {header('install')}
    </Button>
  );

  return (
    <>
      {inSafari && (
        <Card role="note" display="flex" flexDirection="column" gap="3" borderColor="warning.fg">
          {header('safariMayClear')}
          {installButton}
        </Card>
      )}
      <Card as="ul" display="flex" flexDirection="column" gap="2">
        {[...editables.map(({ collection }) => collection), ...feeds, ...optionListNames]
          .filter(({ resource }) => resources.includes(resource))
          .map((collection) => (
            <SnapshotLine key={collection.resource} collection={collection} />
          ))}
        {feeds.map((feed) => (
          <ExcerptLine key={feed.resource} feed={feed} />
        ))}
        <ExtrasLine />
        <Line name={t('app')} note={t(isSecureContext ? shell : 'needsHttps')} />
      </Card>
      {mayBeCleared && !inSafari && <Muted>{t('mayBeCleared')}</Muted>}
      {!inSafari && installButton}
    </>
  );
}
