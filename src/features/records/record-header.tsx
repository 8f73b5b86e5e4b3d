import { Box, Button, chakra, Flex, IconButton, Stack } from '@chakra-ui/react';
import { Ellipsis, History, Pencil, Printer, Trash2, UserRound } from 'lucide-react';
import type { Reader } from '#contract/fields/kind';
import { say } from '#contract/language';
import { fieldOf } from '#contract/records/list';
import type { RecordRow } from '#contract/records/record-api';
import { showError } from '@/actions/error-text';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { draftOf } from '@/manage/collection';
import { manageMessages } from '@/manage/messages';
import { confirmRemoval } from '@/manage/saving/bulk-actions';
import { RowMark } from '@/manage/tags';
import { useHistoryLink } from '@/manage/use-history-link';
import { useLinkTo } from '@/manage/view';
import type { Marked } from '@/offline/overlay';
import { drawCell } from '@/records/cells';
import type { TypeCollection } from '@/records/type-collection';
import { hrefOf } from '@/ui/address';
import { Menu, MenuItem } from '@/ui/menu';
import { useTab } from '@/ui/tab';
import { Muted } from '@/ui/text';
import { Warning } from '@/ui/warning';
import { AwaitedFiles } from './awaited-files';
import { messages } from './messages';
import type { RecordCalls } from './use-record-calls';
import type { TypeForms } from './use-type-form';

interface Props {
  collection: TypeCollection;
  row: Marked<RecordRow>;
  reader: Reader;
  calls: RecordCalls;
  forms: TypeForms;
}

const people = { resource: 'users' } as const;

function Actions({ collection, row, calls: { rights }, forms }: Props) {
  const t = useText(messages);
  const shared = useText(manageMessages);
  const { navigate } = useTab();
  const name = collection.nameOf(row);
  const list = useLinkTo(collection.view)?.({});
  const history = useHistoryLink()?.({ recordId: row.id, title: shared('historyOf', { name }) });

  async function remove() {
    const gone = await confirmRemoval(collection, [
      { draft: draftOf(collection, row), descendants: undefined },
    ]);
    if (gone.length > 0 && list) navigate(list);
  }

  return (
    <Flex gap="2">
      {rights.may('edit', row) && (
        <Button onClick={() => forms.edit(collection, row)}>
          <Pencil />
          {shared('edit')}
        </Button>
      )}
      <Menu
        trigger={
          <IconButton aria-label={shared('more', { name })}>
            <Ellipsis />
          </IconButton>
        }
      >
        <MenuItem icon={Printer} label={t('print')} onSelect={() => print()} />
        {history && <MenuItem icon={History} label={shared('history')} onSelect={() => navigate(history)} />}
        {rights.holds('delete') && (
          <MenuItem
            icon={Trash2}
            label={shared('delete')}
            danger
            disabled={rights.whyNot('delete', row)}
            onSelect={() => void remove().catch(showError)}
          />
        )}
      </Menu>
    </Flex>
  );
}

function Assignee({ row, reader, calls }: Props) {
  const t = useText(messages);
  const text = row.assigneeId
    ? t('assignedTo', { name: reader.nameOf(people, row.assigneeId) })
    : t('unassigned');
  return (
    <>
      <Flex align="center" gap="1.5" overflowWrap="anywhere">
        <UserRound />
        {text}
      </Flex>
      {calls.rights.may('assign', row) && (
        <Button variant="subtle" onClick={() => calls.assign([row])}>
          {t('assign')}
        </Button>
      )}
    </>
  );
}

/** What a record is and where it stands, with the reason if it was sent back. */
export function RecordHeader(props: Props) {
  const { collection, row, reader } = props;
  const t = useText(messages);
  const format = useFormat();
  const { type } = collection;
  const list = useLinkTo(collection.view)?.({});
  const typeName = say(type.name, reader.language);
  const { lastStep } = row;
  const step = type.workflow?.steps.find(({ id }) => id === lastStep?.step);
  // The page shows an unsent step as taken, also one that is held up.
  const heldAt =
    row.pending?.parked &&
    type.workflow?.states.find(({ id }) => id === row.saved?.state && id !== row.state);
  const by = (id: string, time: string) => ({ name: reader.nameOf(people, id), time: format.dateTime(time) });

  return (
    <Stack gap="2">
      <Flex align="center" gap="2">
        <Muted flex="1" fontSize="md">
          {list ? (
            <chakra.a href={hrefOf(list)} py="2" color="primary.fg" textDecoration="underline">
              {typeName}
            </chakra.a>
          ) : (
            typeName
          )}
          {` · ${type.numberOf(row) || t('noNumber')}`}
        </Muted>
        <Actions {...props} />
      </Flex>
      <div>
        <chakra.h1 fontSize="xl" fontWeight="semibold" letterSpacing="-0.02em" overflowWrap="anywhere">
          {collection.nameOf(row)}
        </chakra.h1>
        <Muted>{t('madeBy', by(row.createBy, row.createTime))}</Muted>
      </div>
      <Flex align="center" wrap="wrap" columnGap="3" rowGap="2">
        {type.workflow && drawCell(fieldOf(type, 'state'), row.state, reader)}
        <RowMark entry={row.pending} />
        {type.workflow && <Assignee {...props} />}
      </Flex>
      {lastStep?.reason && (
        <Box
          role="note"
          px="4"
          py="3"
          borderRadius="md"
          bg="warning.subtle"
          color="warning.fg"
          overflowWrap="anywhere"
        >
          <chakra.p fontWeight="medium" whiteSpace="pre-wrap">
            {lastStep.reason}
          </chakra.p>
          <chakra.p mt="1" fontSize="sm">
            {t('sentBack', {
              step: say(step?.label ?? { en: lastStep.step }, reader.language),
              ...by(lastStep.by, lastStep.time),
            })}
          </chakra.p>
        </Box>
      )}
      {heldAt && <Warning lines={[t('notApplied', { state: say(heldAt.label, reader.language) })]} />}
      <AwaitedFiles row={row} />
      <Warning lines={collection.isClosed ? [t('archived')] : []} />
    </Stack>
  );
}
