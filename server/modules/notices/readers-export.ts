import { wallTime } from '#contract/fields/date-time';
import { say } from '#contract/language';
import type { Reader, ReaderExportQuery } from '#contract/notice-readers';
import type { Notice } from '#contract/notices';
import { inOrder } from '../../db/paging';
import { selectionOf } from '../../exports/selection';
import { streamExport } from '../../exports/stream-export';
import type { ReadCall } from '../../http/route';
import { usersInScope } from '../access/scope';
import { departmentNames } from '../departments/store';
import { allReaders, listedReaders, presentReader, readerOrder } from './readers';

export async function exportReaders(call: ReadCall, notice: Notice, query: ReaderExportQuery) {
  const { db, actor, language } = call;
  const { tz = 'UTC' } = query;
  const words = (en: string, zh: string) => say({ en, zh }, language);
  const timeOf = (instant: string | null) => (instant ? wallTime(instant, tz) : '');
  const deptNames = await departmentNames(db);

  function stateOf({ readTime, ackTime }: Reader) {
    if (ackTime) return words('Acknowledged', '已确认');
    return readTime ? words('Opened', '已读') : words('Not opened', '未读');
  }

  const columns: { heading: string; width: number; cell: (reader: Reader) => string }[] = [
    { heading: words('Name', '姓名'), width: 20, cell: ({ nickname }) => nickname },
    { heading: words('Username', '用户名'), width: 18, cell: ({ username }) => username },
    {
      heading: words('Department', '部门'),
      width: 24,
      cell: ({ deptId }) => deptNames.get(deptId ?? '') ?? '',
    },
    { heading: words('Status', '状态'), width: 16, cell: stateOf },
    {
      heading: words(`Opened (${tz})`, `阅读时间（${tz}）`),
      width: 28,
      cell: ({ readTime }) => timeOf(readTime),
    },
  ];
  if (notice.requiresAck) {
    const heading = words(`Acknowledged (${tz})`, `确认时间（${tz}）`);
    columns.push({ heading, width: 32, cell: ({ ackTime }) => timeOf(ackTime) });
  }
  // Printed or filed, the sheet must still say what it is about.
  columns.push({ heading: words('Notice', '通知'), width: 36, cell: () => notice.title });

  const ordered = inOrder(listedReaders(call, notice.id, query, deptNames), query, readerOrder);
  return streamExport(call, query, {
    name: words('Readers', '阅读情况'),
    recordId: notice.id,
    columns,
    selection: selectionOf<'users' | 'recipientBlocks', Reader>(db, ordered, async (ids) => {
      const rows = allReaders(db, notice.id).where(usersInScope(actor)).where('id', 'in', ids);
      return (await rows.execute()).map(presentReader);
    }),
    cellsOf: (reader) => columns.map(({ cell }) => cell(reader)),
  });
}
