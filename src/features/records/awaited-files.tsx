import { useQuery } from '@tanstack/react-query';
import type { RecordRow } from '#contract/records/record-api';
import { useText } from '@/i18n/messages';
import { imagesKey } from '@/offline/stored-reads';
import { bytesOnDevice } from '@/sync/files/copies';
import { Warning } from '@/ui/warning';
import { messages } from './messages';

async function countLacking(ids: readonly string[]) {
  let count = 0;
  for (const id of ids) if (!(await bytesOnDevice(id, 'content'))) count++;
  return count;
}

/** Says where a record's files are that only another device has, and what to do if they never come. */
export function AwaitedFiles({ row: { attachments = {} } }: { row: RecordRow }) {
  const t = useText(messages);
  const ids = Object.keys(attachments).filter((id) => !attachments[id]?.arrived);
  const { data: count } = useQuery({
    queryKey: [imagesKey, 'lacking', ids],
    queryFn: () => countLacking(ids),
    enabled: ids.length > 0,
  });
  return <Warning lines={count ? [t('awaitedFiles', { count })] : []} />;
}
