import { logApi } from '#contract/logs';
import { ordinaryWrite, read, streamed } from '../../http/route';
import { notFound } from '../../refusal';
import type { ActivityCounter } from '../activity/counting';
import { trend, visitStats } from '../activity/figures';
import { exportLog } from './export';
import { noteDeviceExport } from './export-entries';
import { fieldChangeWriter } from './field-changes';
import { withPeople } from './people';
import { presentEntry } from './present';
import { recentChanges } from './recent';
import { entryPage, visibleEntries } from './store';
import { isExport } from './wording';

export const logRoutes = (activity: ActivityCounter) => [
  read(logApi.page, async ({ db, actor, language, query }) => {
    const { list, total } = await entryPage(db, actor, query);
    return { list: (await withPeople(db, list)).map((entry) => presentEntry(entry, language)), total };
  }),

  streamed(logApi.export, (call) => exportLog(call, call.query)),

  ordinaryWrite(
    logApi.noteExport,
    () => [],
    (call) => noteDeviceExport(call, call.body),
  ),

  read(logApi.recent, recentChanges),

  // Totals that name nobody, so neither a permission nor a data scope narrows them.
  read(logApi.trend, ({ db, query }) => activity.store().then(() => trend(db, query))),
  read(logApi.stats, ({ db, now, query }) => activity.store().then(() => visitStats(db, now, query.tz))),

  read(logApi.entry, async ({ db, actor, language, params }) => {
    const [entry] = await withPeople(
      db,
      await visibleEntries(db, actor).where('id', '=', params.id).execute(),
    );
    if (!entry) throw notFound({ en: 'There is no such log entry', zh: '该日志不存在' });
    return {
      ...presentEntry(entry, language),
      changes: await fieldChangeWriter({ db, actor, language })(entry),
      isExport: isExport(entry.action),
    };
  }),
];
