import { sql } from 'kysely';
import { isUnique } from '#contract/fields/values';
import { wordingOf } from '#contract/language';
import { limits } from '#contract/limits';
import { mistakesIn } from '#contract/records/check-type';
import type { TypeDefinition } from '#contract/records/definition';
import type { RecordType } from '#contract/records/record-type';
import { changedKind } from '#contract/records/successor';
import { countOf } from '../../db/paging';
import type { Db } from '../../db/schema';
import { keysOfField } from '../../record-types/keys';
import { recordsById, recordsOf } from '../../record-types/store';
import { latestTypes } from '../../record-types/types';
import { invalidField, ruleBroken } from '../../refusal';

// What a new version of a type must pass. A refusal names its place in the definition, such as `fields.2`.

export function refuseMistakes(definition: TypeDefinition) {
  const [mistake] = mistakesIn(definition);
  if (mistake) throw invalidField(mistake.path, mistake.wording);
}

export function refuseChangedKinds(former: TypeDefinition, next: TypeDefinition) {
  const mistake = changedKind(former, next);
  if (mistake) throw invalidField(mistake.path, mistake.wording);
}

/** `coming` are the keys of types that are saved together with this one. */
export async function refuseAmongOthers(
  db: Db,
  { key, fields, archived }: TypeDefinition,
  coming: readonly string[],
) {
  const others = (await latestTypes(db)).filter((type) => type.key !== key);
  if (!archived && others.filter(({ definition }) => !definition.archived).length >= limits.recordTypes) {
    throw ruleBroken({
      en: `There can be ${limits.recordTypes} record types at most. Archive one first`,
      zh: `记录类型最多 ${limits.recordTypes} 个，请先归档不再使用的类型`,
    });
  }
  const keys = [key, ...coming, ...others.map((type) => type.key)];
  for (const [at, field] of fields.entries()) {
    if (field.kind !== 'link' || keys.includes(field.to)) continue;
    throw invalidField(`fields.${at}`, {
      en: `It links to the type ${field.to}, which does not exist`,
      zh: `它关联的记录类型 ${field.to} 不存在`,
    });
  }
}

/** A choice keeps its dictionary for good, so a new one must name one that exists. */
export async function refuseUnknownDictionaries(db: Db, { fields }: TypeDefinition, former?: TypeDefinition) {
  const known = await db.selectFrom('dictionaries').select('dictCode').execute();
  for (const [at, field] of fields.entries()) {
    if (field.kind !== 'choice' || !field.dictionary || field.archived) continue;
    const { id, dictionary } = field;
    if (known.some(({ dictCode }) => dictCode === dictionary) || former?.fields.some((one) => one.id === id))
      continue;
    throw invalidField(`fields.${at}.dictionary`, {
      en: `There is no dictionary ${dictionary}. Add it under Dictionaries, or choose another`,
      zh: `字典 ${dictionary} 不存在，请先在字典管理中添加，或改选其他字典`,
    });
  }
}

const examplesShown = 3;

/** Refuses to make a field unique while records share a value in it. */
export async function refuseDuplicates(db: Db, former: RecordType, next: RecordType) {
  for (const field of next.fields.filter(isUnique)) {
    if (former.fields.some((before) => before.id === field.id && isUnique(before))) continue;
    const shared = await keysOfField(db, next, field)
      .select([sql<string>`min(record_id)`.as('first'), sql<string>`max(record_id)`.as('last')])
      .groupBy('fold')
      .having(sql<number>`count(*)`, '>', 1)
      .limit(examplesShown)
      .execute();
    if (shared.length === 0) continue;
    const examples = [];
    for (const { first, last } of shared) {
      const pair = await recordsById(db, former).where('id', 'in', [first, last]).orderBy('number').execute();
      const value = (JSON.parse(pair[0]?.content ?? '{}') as Record<string, string>)[field.id];
      examples.push(`“${value?.slice(0, 60)}” (${pair.map(former.numberOf).join(', ')})`);
    }
    const label = wordingOf(field.label);
    throw invalidField(`fields.${next.definition.fields.findIndex(({ id }) => id === field.id)}`, {
      en: `${label.en} cannot be unique while records share a value, such as ${examples.join('; ')}`,
      zh: `已有记录的${label.zh}重复，不能设为不可重复，例如 ${examples.join('；')}`,
    });
  }
}

/** A state can go only while no record is in it. The whole workflow can while they are all in its first. */
export async function refuseLosingStates(db: Db, former: RecordType, { workflow }: RecordType) {
  const states = former.workflow?.states ?? [];
  const gone = workflow
    ? states.filter(({ id }) => !workflow.states.some((state) => state.id === id))
    : states.slice(1);
  for (const state of gone) {
    const count = await countOf(recordsOf(db, former).where('state', '=', state.id));
    if (count === 0) continue;
    const { en, zh } = wordingOf(state.label);
    throw invalidField('workflow', {
      en: `The state ${en} cannot be removed while it has ${count === 1 ? 'a record' : `${count} records`}`,
      zh: `仍有 ${count} 条记录处于“${zh}”状态，不能删除该状态`,
    });
  }
}
