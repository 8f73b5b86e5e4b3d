import { Button, chakra, Flex } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import type { Conflict } from '#contract/codes';
import { common } from '@/i18n/common';
import { currentLanguage, useText } from '@/i18n/messages';
import { deleting, saving } from '@/manage/changes';
import { draftFrom, formFrom } from '@/manage/collection';
import { ConflictChoices } from '@/manage/conflict-choices';
import { PendingTag } from '@/manage/tags';
import { syncer } from '@/offline/device';
import { type Change, descendantsOf, type Entry, formOf, type Parking } from '@/offline/entry';
import { rebase } from '@/offline/resolve';
import { showError } from '@/session/error-text';
import { Card, Muted } from '@/ui/text';
import type { Catalogue } from './catalogue';
import { ChangeDetails, FieldLines } from './change-details';
import { discardEntry } from './confirm-discard';
import { syncMessages } from './messages';

interface Props {
  entry: Entry;
  kinds: Catalogue;
}

const replace = (entry: Entry, change: Change) => void syncer().submit([change], entry).catch(showError);

function Actions({ entry, kinds, discard, children }: Props & { discard: string; children: ReactNode }) {
  return (
    <Flex justify="end" wrap="wrap" gap="2" mt="1">
      <Button onClick={() => void discardEntry(entry, kinds)}>{discard}</Button>
      {children}
    </Flex>
  );
}

function EditConflict({ entry, kinds, conflict }: Props & { conflict: Conflict }) {
  const t = useText(syncMessages);
  const { collection } = kinds.of(entry);
  const [theirs, setTheirs] = useState<ReadonlySet<string>>(new Set());

  function apply() {
    const { form, base } = rebase({ form: formOf(entry), base: entry.body.base ?? {} }, conflict, theirs);
    replace(entry, saving(collection, { ...draftFrom(entry), values: form, base }));
  }

  return (
    <>
      <ConflictChoices
        collection={collection}
        mine={formOf(entry)}
        conflict={conflict}
        theirs={theirs}
        onChange={setTheirs}
      />
      <div>
        <ChangeDetails collection={collection} entry={entry} except={conflict.conflicts} />
      </div>
      <Actions entry={entry} kinds={kinds} discard={t('discardMine')}>
        <Button variant="solid" onClick={apply}>
          {t('apply')}
        </Button>
      </Actions>
    </>
  );
}

function DeleteConflict({ entry, kinds, conflict: { current, conflicts } }: Props & { conflict: Conflict }) {
  const t = useText(syncMessages);
  const { collection } = kinds.of(entry);
  const descendants = current.descendants as string[] | undefined;
  const added = descendants?.filter((id) => !descendantsOf(entry).includes(id)) ?? [];
  const changed = conflicts
    .filter((field) => field !== 'descendants')
    .map((field) => [field, current[field]] as const);
  const asItIsNow = { ...draftFrom(entry), values: formFrom(collection, current) };

  return (
    <>
      <div>
        <Muted fontSize="md">{t('deleteConflict')}</Muted>
        <FieldLines collection={collection} from={entry.body.base} to={Object.fromEntries(changed)} />
        {conflicts.includes('descendants') && <Muted>{t('newInside', { count: added.length })}</Muted>}
      </div>
      <Actions entry={entry} kinds={kinds} discard={t('keepRecord')}>
        <Button
          variant="solid"
          colorPalette="danger"
          onClick={() => replace(entry, deleting(collection, asItIsNow, descendants))}
        >
          {t('deleteAnyway')}
        </Button>
      </Actions>
    </>
  );
}

function Refusal({
  entry,
  kinds,
  parked,
  onFix,
}: Props & { parked: Exclude<Parking, Conflict>; onFix: () => void }) {
  const t = useText(syncMessages);
  const reason =
    parked.kind === 'refused'
      ? parked.message || common.t('systemError')
      : t(parked.kind, { message: 'message' in parked ? parked.message : '' });
  // No edit brings back a deleted record or a lost permission.
  const isFixable =
    kinds.collectionOf(entry) &&
    entry.action !== 'delete' &&
    parked.kind !== 'unknown' &&
    !(parked.kind === 'refused' && [403, 404].includes(parked.status));

  return (
    <>
      <chakra.p color="danger.fg" overflowWrap="anywhere">
        {reason}
      </chakra.p>
      <div>
        <ChangeDetails collection={kinds.collectionOf(entry)} entry={entry} />
      </div>
      <Actions entry={entry} kinds={kinds} discard={t('discard')}>
        <Button onClick={() => void syncer().retry(entry, currentLanguage()).catch(showError)}>
          {common.t('retry')}
        </Button>
        {isFixable && (
          <Button variant="solid" onClick={onFix}>
            {t('fix')}
          </Button>
        )}
      </Actions>
    </>
  );
}

/** A change that the server did not take, with the reason and the ways out. */
export function ParkedCard({ entry, kinds, onFix }: Props & { onFix: () => void }) {
  const { parked } = entry;
  const ConflictOfAction = entry.action === 'delete' ? DeleteConflict : EditConflict;
  return (
    <Card display="flex" flexDirection="column" gap="2">
      <Flex align="start" gap="2">
        <chakra.h4 flex="1" fontWeight="medium" overflowWrap="anywhere">
          {kinds.headline(entry)}
        </chakra.h4>
        <PendingTag entry={entry} />
      </Flex>
      {parked?.kind === 'conflict' ? (
        <ConflictOfAction entry={entry} kinds={kinds} conflict={parked} />
      ) : (
        parked && <Refusal entry={entry} kinds={kinds} parked={parked} onFix={onFix} />
      )}
    </Card>
  );
}
