import { Button, chakra, Flex } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import type { Conflict } from '#contract/codes';
import { showError } from '@/actions/error-text';
import { common } from '@/i18n/common';
import { currentLanguage, useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { ChangedBy, ConflictChoices } from '@/manage/form/conflict-choices';
import { keyOf } from '@/manage/form/use-value-text';
import { manageMessages } from '@/manage/messages';
import { deleteAnyway, repeatCall, settleEdit } from '@/manage/saving/queueing';
import { syncer } from '@/offline/device';
import { descendantsOf, type Entry, formOf, isBinned, type Parking } from '@/offline/outbox/entry';
import { type Choices, isDecided } from '@/offline/outbox/resolve';
import { PendingTag } from '@/sync/status/pending-tag';
import { setSyncPanelOpen } from '@/sync/status/sync-panel-state';
import { hrefOf } from '@/ui/address';
import { FormError } from '@/ui/field';
import { Card, Muted } from '@/ui/text';
import type { Catalogue } from './catalogue';
import { ChangeDetails, FieldDifference } from './change-details';
import { discardEntry } from './confirm-discard';
import { syncMessages } from './messages';

interface Props {
  entry: Entry;
  kinds: Catalogue;
}

interface ConflictProps extends Props {
  collection: Collection;
  conflict: Conflict;
}

function Actions({ entry, kinds, discard, children }: Props & { discard: string; children?: ReactNode }) {
  return (
    <Flex justify="end" wrap="wrap" gap="2" mt="1">
      <Button onClick={() => void discardEntry(entry, kinds)}>{discard}</Button>
      {children}
    </Flex>
  );
}

function EditConflict({ entry, kinds, collection, conflict }: ConflictProps) {
  const t = useText(syncMessages);
  const chooseFirst = useText(manageMessages)('chooseFirst');
  const [choices, setChoices] = useState<Choices>({});
  const [isTried, setTried] = useState(false);
  const decided = isDecided(conflict, choices);

  function apply() {
    setTried(true);
    if (decided) settleEdit(syncer(), collection, { entry, conflict }, choices).catch(showError);
  }

  return (
    <>
      <ConflictChoices
        collection={collection}
        mine={formOf(entry)}
        conflict={conflict}
        choices={choices}
        onChoose={(field, side) => setChoices({ ...choices, [field]: side })}
      />
      <div>
        <ChangeDetails collection={collection} entry={entry} except={conflict.conflicts} />
      </div>
      <FormError>{isTried && !decided && chooseFirst}</FormError>
      <Actions entry={entry} kinds={kinds} discard={t('discardMine')}>
        <Button variant="solid" onClick={apply}>
          {t('apply')}
        </Button>
      </Actions>
    </>
  );
}

/** What others have changed since an entry's author saw the record. */
const Differences = ({ entry, collection, conflict }: Omit<ConflictProps, 'kinds'>) =>
  conflict.conflicts
    .filter((field) => field !== 'descendants')
    .map((field) => (
      <div key={field}>
        <FieldDifference collection={collection} field={field} from={entry.body.base} to={conflict.current} />
        <ChangedBy conflict={conflict} field={field} />
      </div>
    ));

function DeleteConflict({ entry, kinds, collection, conflict }: ConflictProps) {
  const { current, conflicts } = conflict;
  const t = useText(syncMessages);
  const descendants = current.descendants as string[] | undefined;
  const added = descendants?.filter((id) => !descendantsOf(entry).includes(id)) ?? [];

  return (
    <>
      <div>
        <Muted fontSize="md">{t('deleteConflict')}</Muted>
        <Differences entry={entry} collection={collection} conflict={conflict} />
        {conflicts.includes('descendants') && <Muted>{t('newInside', { count: added.length })}</Muted>}
      </div>
      <Actions entry={entry} kinds={kinds} discard={t('keepRecord')}>
        <Button
          variant="solid"
          colorPalette="danger"
          onClick={() => void deleteAnyway(syncer(), collection, { entry, conflict }).catch(showError)}
        >
          {t('deleteAnyway')}
        </Button>
      </Actions>
    </>
  );
}

function OpenRecord({ entry, kinds }: Props) {
  const t = useText(syncMessages);
  const address = kinds.collectionOf(entry)?.addressOf?.(entry.recordId);
  return (
    address && (
      <Button asChild>
        <a href={hrefOf(address)} onClick={() => setSyncPanelOpen(false)}>
          {t('openRecord')}
        </a>
      </Button>
    )
  );
}

/** A step or an assignment, whose record is no longer as its author saw it. */
function CallConflict({ entry, kinds, collection, conflict }: ConflictProps) {
  const t = useText(syncMessages);
  const isPossible = collection.calls?.isPossible(entry, conflict.current);
  return (
    <>
      <div>
        <Muted fontSize="md">{t(isPossible ? 'changedSince' : 'overtaken')}</Muted>
        <Differences entry={entry} collection={collection} conflict={conflict} />
      </div>
      {entry.text && <Muted whiteSpace="pre-wrap">{entry.text}</Muted>}
      <Actions entry={entry} kinds={kinds} discard={t('discard')}>
        <OpenRecord entry={entry} kinds={kinds} />
        {isPossible && (
          <Button
            variant="solid"
            onClick={() => void repeatCall(syncer(), { entry, conflict }).catch(showError)}
          >
            {t('doAnyway')}
          </Button>
        )}
      </Actions>
    </>
  );
}

function AnyConflict({ conflict, ...props }: Props & { conflict: Conflict }) {
  const t = useText(syncMessages);
  const collection = props.kinds.collectionOf(props.entry);
  const { action, sets } = props.entry;
  const ConflictOfAction = sets ? CallConflict : action === 'delete' ? DeleteConflict : EditConflict;
  if (collection)
    return (
      <ConflictOfAction key={keyOf(collection)} {...props} collection={collection} conflict={conflict} />
    );
  return (
    <>
      <Muted fontSize="md">{t('conflictUnknown')}</Muted>
      <Actions {...props} discard={t('discardMine')} />
    </>
  );
}

/** No edit brings back a deleted record or a lost permission, unless the refusal names a field. */
function couldEditHelp(parked: Exclude<Parking, Conflict>) {
  if (parked.kind !== 'refused') return parked.kind === 'failing';
  return Object.keys(parked.fields).length > 0 || ![403, 404].includes(parked.status);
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
  const isFixable =
    kinds.collectionOf(entry) && entry.action !== 'delete' && !entry.sets && couldEditHelp(parked);

  return (
    <>
      <chakra.p color="danger.fg" overflowWrap="anywhere">
        {reason}
      </chakra.p>
      {isBinned(parked) && <Muted fontSize="md">{t('binned')}</Muted>}
      <div>
        <ChangeDetails collection={kinds.collectionOf(entry)} entry={entry} />
      </div>
      <Actions entry={entry} kinds={kinds} discard={t('discard')}>
        <Button onClick={() => void syncer().retry(entry, currentLanguage()).catch(showError)}>
          {common.t('retry')}
        </Button>
        {entry.sets && !isBinned(parked) && <OpenRecord entry={entry} kinds={kinds} />}
        {isFixable && (
          <Button variant="solid" onClick={onFix}>
            {t('fix')}
          </Button>
        )}
      </Actions>
    </>
  );
}

/** A change that the server did not take, with the reason and the ways out. `children` are those that wait behind it. */
export function ParkedCard({
  entry,
  kinds,
  onFix,
  children,
}: Props & { onFix: () => void; children: ReactNode }) {
  const { parked } = entry;
  return (
    <Card display="flex" flexDirection="column" gap="2">
      <Flex align="start" gap="2">
        <chakra.h4 flex="1" fontWeight="medium" overflowWrap="anywhere">
          {kinds.headline(entry)}
        </chakra.h4>
        <PendingTag entry={entry} />
      </Flex>
      {parked?.kind === 'conflict' ? (
        // A choice made against the colleague's earlier value must not carry over to a new one.
        <AnyConflict key={JSON.stringify(parked)} entry={entry} kinds={kinds} conflict={parked} />
      ) : (
        parked && <Refusal entry={entry} kinds={kinds} parked={parked} onFix={onFix} />
      )}
      {children}
    </Card>
  );
}
