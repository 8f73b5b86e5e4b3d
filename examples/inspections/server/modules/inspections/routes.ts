import {
  inspectionApi as api,
  type InspectionForm,
  inspectionForm,
  inspections,
} from '#contract/inspections';
import { claimId } from '../../db/changes';
import { formOf, merge, refuseUnseenChanges, sameForm } from '../../db/merge';
import { selectPage } from '../../db/paging';
import type { Db } from '../../db/schema';
import { foldedOrNull, mentions } from '../../db/text';
import { createdAt, withInstants } from '../../db/times';
import { merging, read, removing, write } from '../../http/route';
import { notFound } from '../../refusal';
import { changesSince } from '../sync/changes-since';

const { resource } = inspections;
const table = 'appInspections';
const all = (db: Db) =>
  db.selectFrom(table).select(['id', 'equipment', 'result', 'notes', 'createTime', 'updateTime']);
const find = (db: Db, id: string) => all(db).where('id', '=', id).executeTakeFirst();

async function get(db: Db, id: string) {
  const stored = await find(db, id);
  if (!stored) throw notFound({ en: 'This inspection no longer exists', zh: '该巡检记录已不存在' });
  return formOf(inspectionForm, stored);
}

const columnsOf = (form: InspectionForm) => ({
  ...form,
  equipmentFold: foldedOrNull(form.equipment),
  notesFold: foldedOrNull(form.notes),
});

export const inspectionRoutes = [
  read(api.page, async ({ db, query }) => {
    let rows = all(db).where(mentions(['equipmentFold', 'notesFold'], query.keywords));
    if (query.result) rows = rows.where('result', '=', query.result);
    const emptyLast = { equipment: 'equipmentFold' };
    const { list, total } = await selectPage(rows, query, { unsorted: ['createTime', 'DESC'], emptyLast });
    return { list: list.map(withInstants), total };
  }),
  read(api.sync, ({ db, query }) =>
    changesSince(db, query, { resource, visible: all(db), present: (rows) => rows.map(withInstants) }),
  ),
  read(api.form, async ({ db, params: { id } }) => ({ id, ...(await get(db, id)) })),

  write(api.create, async ({ db, now, record, body: { id: wanted, ...form } }) => {
    const id = await claimId(db, resource, wanted);
    const row = { id, ...columnsOf(form), ...createdAt(now) };
    await db.insertInto(table).values(row).execute();
    record(resource, id, { after: form });
    return { id };
  }),
  write(merging(api.update), async ({ db, now, record, params: { id }, body }) => {
    const before = await get(db, id);
    const after = merge(inspectionForm, before, body);
    if (sameForm(after, before)) return null;
    const row = { ...columnsOf(after), updateTime: now };
    await db.updateTable(table).set(row).where('id', '=', id).execute();
    record(resource, id, { before, after });
    return null;
  }),
  write(api.remove, (call) =>
    removing(call, async (id, base) => {
      const stored = await find(call.db, id);
      if (!stored) return;
      refuseUnseenChanges(inspectionForm, stored, base);
      await call.db.deleteFrom(table).where('id', '=', id).execute();
      call.record(resource, id, { before: formOf(inspectionForm, stored) });
    }),
  ),
];
