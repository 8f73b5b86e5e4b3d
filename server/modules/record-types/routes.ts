import { myTypesApi } from '#contract/my-types';
import { recordTypeApi, type TypeSave } from '#contract/record-types';
import type { RecordType } from '#contract/records/record-type';
import { ConflictRefusal } from '../../db/merge';
import type { Db } from '../../db/schema';
import { read, write, type WriteCall } from '../../http/route';
import { authorize } from '../../identity/actor';
import { getType, latestTypes, standingOf, typesOf } from '../../record-types/types';
import { invalidField, ruleBroken } from '../../refusal';
import { applyGrants, grantsOf } from './grants';
import { refuseUnknownDictionaries } from './rules';
import { saveType } from './save';

async function designed(db: Db, type: RecordType) {
  const { coded, records, updateTime } = await standingOf(db, type);
  const { definition, version } = type;
  return { definition, version, coded: coded === 1, records, updateTime: new Date(updateTime).toISOString() };
}

async function save(call: WriteCall, { grants = [], version, ...definition }: TypeSave, former?: RecordType) {
  if (former && version !== undefined && version !== former.version)
    throw new ConflictRefusal({
      current: { ...former.definition, version: former.version },
      conflicts: ['version'],
    });
  if (former && definition.archived && !former.definition.archived)
    authorize(call.actor, recordTypeApi.archive.access);
  // Not for a coded type, whose server must start before anyone can add its dictionary.
  await refuseUnknownDictionaries(call.db, definition, former?.definition);
  const { type, fresh } = await saveType(call, definition, former);
  if (former && type !== former && (await standingOf(call.db, former)).coded)
    throw ruleBroken({
      en: 'This type is declared in code, and can be changed only there',
      zh: '该记录类型由代码定义，只能在代码中修改',
    });
  await applyGrants(call, type, grants, fresh);
  call.publish({ type: 'changed', resource: 'record-types' });
  return { key: type.key, version: type.version };
}

export const recordTypeRoutes = [
  read(myTypesApi.list, async ({ db, actor }) =>
    (await typesOf(db, actor)).map(({ definition, version }) => ({ definition, version })),
  ),
  read(recordTypeApi.list, async ({ db }) =>
    Promise.all((await latestTypes(db)).map((type) => designed(db, type))),
  ),
  read(recordTypeApi.get, async (call) => {
    const type = await getType(call.db, call.params.key);
    return { ...(await designed(call.db, type)), grants: await grantsOf(call, type) };
  }),
  write(recordTypeApi.create, async (call) => {
    if ((await latestTypes(call.db, [call.body.key])).length > 0)
      throw invalidField('key', { en: 'Another record type has this key', zh: '该标识已被其他记录类型使用' });
    return save(call, call.body);
  }),
  write(recordTypeApi.update, async (call) => {
    const { key } = call.params;
    if (call.body.key && call.body.key !== key)
      throw invalidField('key', { en: 'A type’s key cannot change', zh: '记录类型的标识不能更改' });
    return save(call, { ...call.body, key }, await getType(call.db, key));
  }),
  write(recordTypeApi.archive, async (call) => {
    const former = await getType(call.db, call.params.key);
    return save(call, { ...former.definition, archived: true }, former);
  }),
];
