import { Box, Button, chakra, Flex, Icon, Stack } from '@chakra-ui/react';
import { ArchiveRestore, ArrowRight, MessageSquare, Pencil, Plus, Trash2, UserPlus } from 'lucide-react';
import type { Reader } from '#contract/fields/kind';
import { type Field, kindOf } from '#contract/fields/kinds';
import { isMultiple, itemsOf, textOf } from '#contract/fields/values';
import { say } from '#contract/language';
import type { RecordRow, TimelineEntry } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { manageMessages } from '@/manage/messages';
import { isDoomed } from '@/manage/table/row-controls';
import type { Marked } from '@/offline/overlay';
import { drawCell } from '@/records/cells';
import type { TypeCollection } from '@/records/type-collection';
import { PendingTag } from '@/sync/status/pending-tag';
import { Muted } from '@/ui/text';
import { CommentBox } from './comment-box';
import { messages } from './messages';
import { Panel } from './panel';
import { type Happening, useTimeline } from './use-timeline';

const icons = {
  created: Plus,
  changed: Pencil,
  assigned: UserPlus,
  step: ArrowRight,
  comment: MessageSquare,
  deleted: Trash2,
  restored: ArchiveRestore,
};

/** A delay shorter than this between doing and arriving is not worth telling. */
const notableDelayMs = 5 * 60_000;

interface ItemProps {
  type: RecordType;
  happening: Happening;
  reader: Reader;
}

interface ChangeProps {
  field: Field;
  change: TimelineEntry['changes'][string];
  reader: Reader;
}

function ValueChange({ field, change, reader }: ChangeProps) {
  const empty = useText(manageMessages)('empty');
  const inWords = (value: unknown) => textOf(field, value, reader) || empty;
  return (
    <Muted lineClamp={4} _print={{ lineClamp: 'none' }}>
      {say(field.label, reader.language)}: {inWords(change.before)} → {inWords(change.after)}
    </Muted>
  );
}

/** The files that went and those that came. In words, a new signature would read as the old one does. */
function FileChange({ field, change, reader }: ChangeProps) {
  const t = useText(messages);
  const [before, after] = [itemsOf(change.before), itemsOf(change.after)];
  const line = (kind: 'filesRemoved' | 'filesAdded', ids: readonly unknown[]) =>
    ids.length > 0 && (
      <Muted display="flex" alignItems="center" flexWrap="wrap" gap="1.5">
        {t(kind, { field: say(field.label, reader.language) })}
        {drawCell(field, isMultiple(field) ? ids : ids[0], reader)}
      </Muted>
    );
  return (
    <>
      {line(
        'filesRemoved',
        before.filter((id) => !after.includes(id)),
      )}
      {line(
        'filesAdded',
        after.filter((id) => !before.includes(id)),
      )}
    </>
  );
}

const Changes = ({ type, happening, reader }: ItemProps) =>
  [...type.allFields, ...(type.archived ?? [])].map((field) => {
    const change = happening.changes[field.id];
    const Change = kindOf(field).holdsFiles ? FileChange : ValueChange;
    return change && <Change key={field.id} field={field} change={change} reader={reader} />;
  });

function Item(props: ItemProps) {
  const { type, happening, reader } = props;
  const { kind, userId, time, madeAt, text, step, pending } = happening;
  const t = useText(messages);
  const format = useFormat();
  const label = type.workflow?.steps.find(({ id }) => id === step)?.label ?? { en: step ?? '' };
  const isLate = madeAt && Date.parse(time) - Date.parse(madeAt) > notableDelayMs;

  return (
    <Flex as="li" gap="3" breakInside="avoid">
      <Box p="1.5" alignSelf="start" borderRadius="full" bg="bg.muted" color="fg.muted">
        <Icon as={icons[kind]} display="block" boxSize="3.5" />
      </Box>
      <Stack flex="1" minW="0" gap="0.5">
        <chakra.p overflowWrap="anywhere">
          <chakra.span fontWeight="medium">{reader.nameOf({ resource: 'users' }, userId)}</chakra.span>{' '}
          {t(kind, { step: say(label, reader.language) })} <PendingTag entry={pending} />
        </chakra.p>
        {text && (
          <chakra.p
            my="1"
            px="3"
            py="2"
            borderRadius="md"
            bg="bg.muted"
            whiteSpace="pre-wrap"
            overflowWrap="anywhere"
          >
            {text}
          </chakra.p>
        )}
        {kind !== 'created' && <Changes {...props} />}
        <Muted fontSize="xs">
          {format.dateTime(madeAt ?? time)}
          {isLate && ` · ${t('arrived', { time: format.dateTime(time) })}`}
        </Muted>
      </Stack>
    </Flex>
  );
}

interface Props {
  collection: TypeCollection;
  row: Marked<RecordRow>;
}

function Items({ collection: { type, useReader }, row }: Props) {
  const t = useText(messages);
  const { happenings, names, isAbsent, showEarlier } = useTimeline(type, row);
  const reader = { ...useReader()({ names: { ...row.names, ...names } }), files: row.attachments };

  return (
    <>
      {isAbsent && <Muted>{t('timelineAbsent')}</Muted>}
      {showEarlier && (
        <Button alignSelf="start" onClick={showEarlier}>
          {t('earlier')}
        </Button>
      )}
      <Stack as="ol" gap="4">
        {happenings.map((happening) => (
          <Item key={happening.id} type={type} happening={happening} reader={reader} />
        ))}
      </Stack>
    </>
  );
}

/** A record's changes and comments in one order, and the box for the next comment. */
export function Timeline({ collection, row }: Props) {
  const { type, isClosed } = collection;
  return (
    <Panel title={useText(messages)('timeline')}>
      {/* Another version of the type may call other hooks. */}
      <Items key={type.version} collection={collection} row={row} />
      {!isClosed && !isDoomed(row) && <CommentBox type={type} row={row} />}
    </Panel>
  );
}
