import { wallTime } from '#contract/fields/date-time';
import { say } from '#contract/language';
import type { LogExportQuery } from '#contract/logs';
import { selectionOf } from '../../exports/selection';
import { streamExport } from '../../exports/stream-export';
import type { ReadCall } from '../../http/route';
import { fieldChangeWriter } from './field-changes';
import { withPeople } from './people';
import { presentEntry } from './present';
import { entriesInOrder, type StoredEntry, visibleEntries } from './store';

/** The most that Excel takes in one cell. */
const cellLength = 32_767;

export function exportLog(call: ReadCall, query: LogExportQuery) {
  const { db, actor, language } = call;
  const { tz = 'UTC' } = query;
  const words = (en: string, zh: string) => say({ en, zh }, language);
  const changesOf = fieldChangeWriter(call, tz);

  const columns = [
    { heading: words(`Time (${tz})`, `时间（${tz}）`), width: 24 },
    { heading: words('Operator', '操作人'), width: 20 },
    { heading: words('Username', '用户名'), width: 18 },
    { heading: words('Module', '模块'), width: 16 },
    { heading: words('Action', '操作'), width: 36 },
    { heading: words('Outcome', '结果'), width: 12 },
    { heading: words('Reason', '原因'), width: 30 },
    { heading: words('Changes', '变更内容'), width: 60 },
    { heading: words('Made offline at', '离线操作时间'), width: 20 },
    { heading: words('Address', 'IP 地址'), width: 16 },
    { heading: words('Browser', '浏览器'), width: 22 },
    { heading: words('Times refused', '被拒绝次数'), width: 14 },
    { heading: words('Last refused at', '最后被拒绝时间'), width: 20 },
    { heading: words('Device', '设备'), width: 20 },
    { heading: words('Carried', '代为提交'), width: 10 },
  ];

  async function cellsOf(stored: StoredEntry) {
    const entry = presentEntry(stored, language);
    const changes = (await changesOf(stored))
      .map(({ label, before, after }) => `${label}: ${before ? `${before} → ` : ''}${after}`.trim())
      .join('; ');
    return [
      wallTime(entry.createTime, tz),
      entry.operator,
      entry.username ?? '',
      entry.module,
      entry.content,
      entry.outcome === 'success' ? words('Done', '成功') : words('Refused', '被拒绝'),
      entry.reason ?? '',
      changes.length > cellLength ? `${changes.slice(0, cellLength - 1)}…` : changes,
      entry.madeAt ? wallTime(entry.madeAt, tz) : '',
      entry.ip,
      [entry.browser, entry.os].filter(Boolean).join(', '),
      entry.repeated ? String(entry.repeated.count) : '',
      entry.repeated ? wallTime(entry.repeated.until, tz) : '',
      entry.device ?? '',
      entry.carried ? words('Yes', '是') : '',
    ];
  }

  const selection = selectionOf(db, entriesInOrder(db, actor, query), async (ids) =>
    withPeople(db, await visibleEntries(db, actor).where('id', 'in', ids).execute()),
  );
  return streamExport(call, query, { name: words('Log', '系统日志'), columns, selection, cellsOf });
}
