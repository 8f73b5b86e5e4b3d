import { Box, Button, chakra, Grid } from '@chakra-ui/react';
import { CheckCheck, ChevronRight } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { say } from '#contract/language';
import { fieldOf } from '#contract/records/list';
import type { RecordRow } from '#contract/records/record-api';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import { useLinkTo } from '@/manage/view';
import type { Marked } from '@/offline/overlay';
import { useDevice, useIsOffline } from '@/offline/react';
import { drawCell } from '@/records/cells';
import { waitingSince } from '@/records/open-work';
import type { TypeCollection } from '@/records/type-collection';
import { useMe } from '@/session/session';
import { PendingTag } from '@/sync/status/pending-tag';
import { hrefOf } from '@/ui/address';
import { styled } from '@/ui/styled';
import { Card, Muted } from '@/ui/text';
import { Panel } from './panel';
import { type Pile, type PilePages, piles, usePiles } from './use-work';
import { workMessages } from './work-messages';

const shownAtFirst = { returned: 5, assigned: 5, approving: 5 };
const shownMore = 20;

const RowLink = styled('a', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '2',
    minH: '14',
    py: '2',
    borderTopWidth: '1px',
    '&:hover p:first-of-type': { textDecoration: 'underline' },
  },
});

function WorkRow({
  collection,
  row,
  pile,
}: {
  collection: TypeCollection;
  row: Marked<RecordRow>;
  pile: Pile;
}) {
  const { type } = collection;
  const reader = collection.useReader()({ names: row.names });
  const worker =
    pile === 'approving' && reader.nameOf({ resource: 'users' }, row.lastStep?.by ?? row.createBy);
  const facts = [
    say(type.name, reader.language),
    type.numberOf(row),
    worker,
    useFormat().date(waitingSince(row)),
  ];
  return (
    <RowLink href={hrefOf(collection.addressOf(row.id))}>
      <Box flex="1" minW="0" overflowWrap="anywhere">
        <chakra.p fontWeight="medium">{collection.nameOf(row)}</chakra.p>
        {pile === 'returned' && <chakra.p lineClamp="2">{row.lastStep?.reason}</chakra.p>}
        <Muted>{facts.filter(Boolean).join(' · ')}</Muted>
      </Box>
      <PendingTag entry={row.pending} compact />
      {pile === 'assigned' && drawCell(fieldOf(type, 'state'), row.state, reader)}
      <ChevronRight />
    </RowLink>
  );
}

interface Reading {
  collection: TypeCollection;
  sizes: Record<Pile, number>;
  onRead: (resource: string, pages: PilePages | undefined) => void;
}

/** Each list needs a hook of its own, and the types come and go. This one only reports what it finds. */
function PileReader({ collection: { type }, sizes, onRead }: Reading) {
  const pages = usePiles(type, sizes);
  useEffect(() => onRead(type.resource, pages), [onRead, type.resource, pages]);
  return null;
}

/** For a list that is too large for the device, in which only the server can look. */
function AskTheList({ collection }: { collection: TypeCollection }) {
  const t = useText(workMessages);
  const list = say(collection.type.name, useLanguage());
  const { userId } = useMe();
  const address = useLinkTo(collection.view)?.({ assigneeId: userId });
  const isTooLarge = useDevice(({ heads }) => heads[collection.resource]?.state === 'too-large');
  return (
    isTooLarge &&
    address && (
      <Card asChild textDecoration="underline">
        <a href={hrefOf(address)}>{t('notOnDevice', { list })}</a>
      </Card>
    )
  );
}

/** What waits for the user, in one pile for each reason, from every type that has a workflow. */
export function Piles({ types, onDrawn }: { types: readonly TypeCollection[]; onDrawn: () => void }) {
  const t = useText(workMessages);
  const format = useFormat();
  const [pages, setPages] = useState<Partial<Record<string, PilePages>>>({});
  const [sizes, setSizes] = useState(shownAtFirst);
  const onRead = useCallback<Reading['onRead']>(
    (resource, read) => setPages((all) => ({ ...all, [resource]: read })),
    [],
  );

  const offline = useIsOffline();
  const isAnyComing = useDevice(({ heads }) =>
    types.some(({ resource }) => {
      const state = heads[resource]?.state;
      return !pages[resource] && (state === 'complete' || (state !== 'too-large' && !offline));
    }),
  );
  useEffect(() => {
    if (!isAnyComing) onDrawn();
  }, [isAnyComing, onDrawn]);

  function draw(pile: Pile): ReactNode {
    const read = types.map((collection) => ({ collection, page: pages[collection.resource]?.[pile] }));
    const total = read.reduce((sum, { page }) => sum + (page?.total ?? 0), 0);
    if (total === 0) return null;
    const rows = read
      .flatMap(({ collection, page }) => page?.list.map((row) => ({ collection, row })) ?? [])
      .toSorted((a, b) => waitingSince(a.row).localeCompare(waitingSince(b.row)))
      .slice(0, sizes[pile]);
    return (
      <Panel key={pile} title={t(pile)} action={<Muted>{format.number(total)}</Muted>}>
        <ul>
          {rows.map(({ collection, row }) => (
            <li key={`${row.id} ${collection.version}`}>
              <WorkRow {...{ collection, row, pile }} />
            </li>
          ))}
        </ul>
        {total > rows.length && (
          <Button variant="ghost" onClick={() => setSizes({ ...sizes, [pile]: sizes[pile] + shownMore })}>
            {t('more')}
          </Button>
        )}
      </Panel>
    );
  }

  const drawn = piles.map(draw).filter(Boolean);
  const isAllRead = types.length > 0 && types.every(({ resource }) => pages[resource]);
  return (
    <>
      {types.map((collection) => (
        <PileReader key={collection.resource} {...{ collection, sizes, onRead }} />
      ))}
      {drawn.length > 0 ? (
        <Grid templateColumns="repeat(auto-fit, minmax(min(22rem, 100%), 1fr))" alignItems="start" gap="3">
          {drawn}
        </Grid>
      ) : (
        isAllRead && (
          <Card display="flex" alignItems="center" gap="2" color="fg.muted">
            <CheckCheck />
            {t('nothing')}
          </Card>
        )
      )}
      {types.map((collection) => (
        <AskTheList key={collection.resource} collection={collection} />
      ))}
    </>
  );
}
