import { codes, type InBin } from '#contract/codes';
import { type Text, wordingOf } from '#contract/language';
import { limits } from '#contract/limits';
import { type NameKind, pinyinOrNull } from '../db/pinyin';
import type { Db, Tables } from '../db/schema';
import { foldedOrNull } from '../db/text';
import type { WriteCall } from '../http/route';
import { notFound, Refusal } from '../refusal';

type Thrown = Pick<Tables['bin'], 'resource' | 'id' | 'name' | 'code' | 'createBy' | 'assigneeId' | 'deptId'>;

/** Keeps something that is being deleted. `content` is all that it takes to restore it. */
export async function keepInBin(
  { db, actor, now, publish }: WriteCall,
  thrown: Thrown,
  content: object,
  nameKind?: NameKind,
) {
  const { name, code } = thrown;
  const searched = {
    nameFold: foldedOrNull(name),
    namePinyin: pinyinOrNull(name, nameKind),
    codeFold: foldedOrNull(code),
  };
  await db
    .insertInto('bin')
    .values({ ...thrown, ...searched, deleteBy: actor.id, deleteTime: now, content: JSON.stringify(content) })
    .execute();
  publish({ type: 'changed', resource: 'bin' });
}

/** The refusal of a call about a record that is not there. It says so if the record can still come back. */
export async function noLongerThere(
  db: Db,
  { resource, noun }: { resource: string; noun: Text },
  id: string,
) {
  const { en, zh } = wordingOf(noun);
  const binned = db.selectFrom('bin').select('id').where('id', '=', id).where('resource', '=', resource);
  if (!(await binned.executeTakeFirst()))
    return notFound({ en: `This ${en} no longer exists`, zh: `该${zh}已不存在` });
  const wording = {
    en: `This ${en} was deleted. It stays in the bin for ${limits.binDays} days`,
    zh: `该${zh}已被删除，将在回收站中保留 ${limits.binDays} 天`,
  };
  return new Refusal(404, codes.error, wording, { data: (): InBin => ({ binned: true }) });
}
