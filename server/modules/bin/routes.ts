import { binApi } from '#contract/bin';
import { limits } from '#contract/limits';
import { isTypeResource, keyOfResource } from '#contract/records/names';
import { hasRow } from '../../db/paging';
import { read, write, type WriteCall } from '../../http/route';
import { restoreRecord } from '../../record-types/bin';
import { getType } from '../../record-types/types';
import { notFound } from '../../refusal';
import { outsideScope } from '../access/scope';
import { restoreUser } from '../users/bin';
import { binPage, isTheirsToRestore } from './store';

async function restore(call: WriteCall, id: string) {
  const { db } = call;
  const binned = await db
    .selectFrom('bin')
    .selectAll()
    .where('id', '=', id)
    .where(await isTheirsToRestore(call))
    .executeTakeFirst();
  if (!binned) {
    if (await hasRow(db, 'bin', id)) throw outsideScope();
    if ((await hasRow(db, 'records', id)) || (await hasRow(db, 'users', id))) return null;
    throw notFound({
      en: `This is not in the bin, which keeps things for ${limits.binDays} days`,
      zh: `回收站中没有该项，回收站只保留 ${limits.binDays} 天`,
    });
  }
  const { resource, content } = binned;
  await (isTypeResource(resource)
    ? restoreRecord(call, await getType(db, keyOfResource(resource)), content)
    : restoreUser(call, id, content));
  await db.deleteFrom('bin').where('id', '=', id).where('resource', '=', resource).execute();
  call.publish({ type: 'changed', resource: 'bin' });
  return null;
}

export const binRoutes = [
  read(binApi.page, (call) => binPage(call, call.query)),
  write(binApi.restore, (call) => restore(call, call.params.id)),
];
