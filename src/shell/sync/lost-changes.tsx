import { Box, Button, chakra, Flex, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { showError } from '@/actions/error-text';
import { useFormat } from '@/i18n/format';
import { extendMessages, useText } from '@/i18n/messages';
import { outbox, syncer } from '@/offline/device';
import { changesIn, filesIn } from '@/offline/history/items';
import { answerOffer, type LostRecord, lostRecords } from '@/offline/history/offer';
import { downloadChanges } from '@/offline/outbox/download';
import { timeOf } from '@/offline/outbox/made-at';
import { useDevice } from '@/offline/react';
import { useSession } from '@/session/session';
import { ask } from '@/ui/ask';
import { mixedIf } from '@/ui/mixed-if';
import { Card, Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { Warning } from '@/ui/warning';
import type { Catalogue } from './catalogue';
import { ChangeDetails } from './change-details';
import { syncMessages } from './messages';

const messages = extendMessages(syncMessages, {
  why: [
    'The server has gone back to an older backup, which lacks this work of yours. This device still has it. The restore may have been meant to undo it, so ask your administrator if you are unsure.',
    '服务器已恢复到较早的备份，其中没有你的以下工作，但本机仍保留着。恢复备份也可能正是为了撤销它们，如不确定，请先询问管理员。',
  ],
  all: [['Select all (1 record)', 'Select all ({{count}} records)'], '全选（{{count}} 条记录）'],
  filesOf: ['Files of “{{name}}”', '“{{name}}”的文件'],
  files: ['Files: {{names}}', '文件：{{names}}'],
  needsDropped: [
    'It needs a record that is not selected, and may be refused: {{change}}',
    '它依赖一条未选中的记录，可能被拒绝：{{change}}',
  ],
  sendAgain: ['Send again', '重新发送'],
  sendSome: ['Send {{count}} again', '重新发送 {{count}} 条'],
  discardAll: ['Discard all', '全部放弃'],
  downloadLost: ['Download', '下载'],
  dropTitle: [
    ['Discard your changes to 1 record?', 'Discard your changes to {{count}} records?'],
    '放弃你对 {{count}} 条记录的更改？',
  ],
  dropBody: [
    'Only this device has them and their files. They will not be offered again.',
    '这些更改及其文件仅保存在本机，放弃后不会再提示。',
  ],
  sendAndDrop: [['Discard it and send the rest', 'Discard them and send the rest'], '放弃并发送其余记录'],
  queuedAgain: ['Queued to be sent again', '已加入发送队列'],
});
const { t } = messages;

const cardsAtOnce = 30;

const idOf = ({ resource, recordId }: LostRecord) => `${resource} ${recordId}`;

/** Nothing until they have been read. */
function useLostRecords(owner: string) {
  const count = useDevice(({ lost }) => lost);
  const [records, setRecords] = useState<readonly LostRecord[]>();
  useEffect(() => {
    if (count > 0) lostRecords(outbox, owner).then(setRecords, showError);
  }, [owner, count]);
  return records;
}

interface CardProps {
  record: LostRecord;
  kinds: Catalogue;
  isChosen: boolean;
  onChoose: (isChosen: boolean) => void;
  /** By the id of its record, the headline of each add that is not to be sent. */
  droppedAdds: ReadonlyMap<string, string>;
}

function LostCard({ record, kinds, isChosen, onChoose, droppedAdds }: CardProps) {
  const format = useFormat();
  const [changes, files] = [changesIn(record.items), filesIn(record.items)];
  const unmet = changes.flatMap(({ needs }) => needs.flatMap((id) => droppedAdds.get(id) ?? []));
  return (
    <Card as="li" display="flex" flexDirection="column" gap="1" py="2" overflowWrap="anywhere">
      <Flex as="label" align="center" gap="2" minH="control" fontWeight="medium" cursor="pointer">
        <chakra.input
          type="checkbox"
          flexShrink="0"
          checked={isChosen}
          onChange={({ target }) => onChoose(target.checked)}
        />
        {changes[0] ? kinds.headline(changes[0]) : t('filesOf', { name: record.label })}
      </Flex>
      {changes.map((entry, at) => (
        <Box key={entry.key} {...(at > 0 && { pt: '2', borderTopWidth: '1px' })}>
          {at > 0 && <p>{t('later', { change: kinds.headline(entry) })}</p>}
          <ChangeDetails collection={kinds.collectionOf(entry)} entry={entry} />
          <Muted fontSize="xs" my="1">
            {format.moment(timeOf(entry))}
          </Muted>
        </Box>
      ))}
      {files.length > 0 && <Muted>{t('files', { names: files.map(({ name }) => name).join(', ') })}</Muted>}
      {isChosen && <Warning lines={[...new Set(unmet)].map((change) => t('needsDropped', { change }))} />}
    </Card>
  );
}

/** Sends some records again, and after a question discards the others. */
async function decide(owner: string, send: readonly LostRecord[], drop: readonly LostRecord[]) {
  if (drop.length > 0) {
    const answer = await ask({
      title: t('dropTitle', { count: drop.length }),
      body: t('dropBody'),
      answers: [
        {
          value: 'drop',
          label: t(send.length > 0 ? 'sendAndDrop' : 'discard', { count: drop.length }),
          danger: true,
        },
      ],
    });
    if (!answer) return;
  }
  if ((await answerOffer(outbox, owner, { send, drop })) === 0 || send.length === 0) return;
  toast('success', t('queuedAgain'));
  void syncer().send();
}

/** The user's work that a restore has taken from the server, and the choice of what to send again. */
export function LostChanges({ kinds }: { kinds: Catalogue }) {
  useText(messages);
  const owner = useSession(({ me }) => me.userId);
  const records = useLostRecords(owner);
  const [dropped, setDropped] = useState<ReadonlySet<string>>(new Set());
  const [count, setCount] = useState(cardsAtOnce);
  if (!records) return null;

  const send = records.filter((record) => !dropped.has(idOf(record)));
  const drop = records.filter((record) => dropped.has(idOf(record)));
  const changesOf = (some: readonly LostRecord[]) => changesIn(some.flatMap(({ items }) => items));
  const droppedAdds = new Map(
    changesOf(drop)
      .filter(({ action }) => action === 'create')
      .map((entry) => [entry.recordId, kinds.headline(entry)]),
  );
  function choose(record: LostRecord, isChosen: boolean) {
    const others = [...dropped].filter((id) => id !== idOf(record));
    setDropped(new Set(isChosen ? others : [...others, idOf(record)]));
  }

  return (
    <>
      <Warning lines={[t('why')]} />
      <Flex wrap="wrap" gap="2">
        <Button
          variant="solid"
          disabled={send.length === 0}
          onClick={() => void decide(owner, send, drop).catch(showError)}
        >
          {drop.length > 0 ? t('sendSome', { count: send.length }) : t('sendAgain')}
        </Button>
        {changesOf(records).length > 0 && (
          <Button onClick={() => downloadChanges(changesOf(records))}>
            <Download />
            {t('downloadLost')}
          </Button>
        )}
        <Button colorPalette="danger" onClick={() => void decide(owner, [], records).catch(showError)}>
          {t('discardAll')}
        </Button>
      </Flex>
      {records.length > 1 && (
        <Flex as="label" align="center" gap="2" minH="control" px="4" cursor="pointer">
          <input
            ref={mixedIf(send.length > 0 && drop.length > 0)}
            type="checkbox"
            checked={drop.length === 0}
            onChange={({ target }) => setDropped(new Set(target.checked ? [] : records.map(idOf)))}
          />
          {t('all', { count: records.length })}
        </Flex>
      )}
      <Stack as="ul" gap="2">
        {records.slice(0, count).map((record) => (
          <LostCard
            key={idOf(record)}
            record={record}
            kinds={kinds}
            isChosen={!dropped.has(idOf(record))}
            onChoose={(isChosen) => choose(record, isChosen)}
            droppedAdds={droppedAdds}
          />
        ))}
      </Stack>
      {records.length > count && (
        <Button onClick={() => setCount(count + cardsAtOnce)}>
          {t('showMore', { count: Math.min(cardsAtOnce, records.length - count) })}
        </Button>
      )}
    </>
  );
}
