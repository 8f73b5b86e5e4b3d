import { expressionBuilder } from 'kysely';
import { limits } from '#contract/limits';
import type { ImportProgress } from '#contract/sheets/import';
import { minute } from '../clock';
import { hasRow } from '../db/paging';
import type { Db, Tables } from '../db/schema';
import type { SignedInCall, WriteCall } from '../http/route';
import { type Actor, personOf } from '../identity/actor';
import { invalidField, notFound } from '../refusal';
import { isUnexpired } from '../stored-times';
import { emptyTally } from './report';

// Progress is kept in the database, and commits with its batch, so any node can tell how far an import got.

/** An import that has been silent for this long was running on a node that has gone. */
const silenceMs = 2 * minute;

const starterOf = (actor: Actor) => ({ userId: personOf(actor), apiKeyId: actor.makerId ? actor.id : null });

function startedBy(actor: Actor) {
  const { userId, apiKeyId } = starterOf(actor);
  const row = expressionBuilder<Tables, 'userImports'>();
  return row('userId', '=', userId).and('apiKeyId', 'is not distinct from', apiKeyId);
}

export async function startProgress({ db, now, actor }: WriteCall, id: string, dryRun: boolean) {
  if (await hasRow(db, 'userImports', id)) {
    throw invalidField('id', {
      en: 'An import with this id was already started',
      zh: '该 ID 的导入已经开始过',
    });
  }
  // Each may keep a whole file of bad rows. Previews come in series, so none of those stays.
  const latest = db
    .selectFrom('userImports')
    .select('id')
    .where(startedBy(actor))
    .where('dryRun', '=', 0)
    .orderBy('updateTime', 'desc')
    .limit(limits.importReports - 1);
  await db
    .deleteFrom('userImports')
    .where(startedBy(actor))
    .where('id', 'not in', latest)
    .where('state', '!=', 'running')
    .execute();
  await db
    .insertInto('userImports')
    .values({
      id,
      ...starterOf(actor),
      dryRun: dryRun ? 1 : 0,
      state: 'running',
      updateTime: now,
      ...emptyTally,
    })
    .execute();
}

export async function noteProgress(
  { db, now }: { db: Db; now: number },
  id: string,
  progress: Partial<ImportProgress>,
) {
  await db
    .updateTable('userImports')
    .set({ ...progress, updateTime: now })
    .where('id', '=', id)
    .execute();
}

/** Only for whoever started it. */
export async function progressOf({ db, now, actor }: SignedInCall, id: string): Promise<ImportProgress> {
  const found = await db
    .selectFrom('userImports')
    .select(['state', 'total', 'added', 'updated', 'unchanged', 'invalidCount', 'updateTime'])
    .where('id', '=', id)
    .where(startedBy(actor))
    .executeTakeFirst();
  if (!found) {
    throw notFound({
      en: 'This import has not started, or is no longer kept',
      zh: '该导入尚未开始，或记录已不再保留',
    });
  }
  const { updateTime, ...progress } = found;
  return progress.state === 'running' && !isUnexpired(updateTime + silenceMs, silenceMs, now)
    ? { ...progress, state: 'stopped' }
    : progress;
}
