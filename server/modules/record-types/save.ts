import { isDeepStrictEqual } from 'node:util';
import { v7 as uuid } from 'uuid';
import { say } from '#contract/language';
import type { TypeDefinition, TypeField } from '#contract/records/definition';
import { type RecordType, recordTypeOf } from '#contract/records/record-type';
import { successorOf } from '#contract/records/successor';
import { day } from '../../clock';
import type { Tx } from '../../db/transaction';
import { announceRanks, announceRights } from '../access/grants';
import { placeInMenu } from './menu';
import {
  refuseAmongOthers,
  refuseChangedKinds,
  refuseDuplicates,
  refuseLosingStates,
  refuseMistakes,
} from './rules';

/** Whether the rows that devices hold, or which of them they should, differ though no record has changed. */
function needsDownload(former: TypeDefinition, next: TypeDefinition) {
  const returns = ({ id, archived }: TypeField) =>
    archived && next.fields.some((field) => field.id === id && !field.archived);
  const held = ({ keep, workflow }: TypeDefinition) => [
    keep ?? {},
    Boolean(workflow),
    keep && workflow?.states.filter(({ closed }) => closed).map(({ id }) => id),
  ];
  return former.fields.some(returns) || !isDeepStrictEqual(held(former), held(next));
}

async function storeVersion({ db, now }: Tx, type: RecordType, former: RecordType | undefined) {
  const { key, version, definition } = type;
  const latest = { version, tag: uuid(), updateTime: now };
  const anew = { downloadVersion: version, keptFrom: now - (definition.keep?.days ?? 0) * day };
  await (
    former
      ? db
          .updateTable('recordTypes')
          .set({ ...latest, ...(needsDownload(former.definition, definition) && anew) })
          .where('key', '=', key)
      : db.insertInto('recordTypes').values({ key, coded: 0, ...latest, ...anew })
  ).execute();
  await db
    .insertInto('recordTypeVersions')
    .values({ key, version, definition: JSON.stringify(definition) })
    .execute();
}

/** With a new workflow the records start in its first state. Without one they have none, and no assignee. */
async function followWorkflow({ db }: Tx, { key, workflow }: RecordType, former: RecordType) {
  if (Boolean(workflow) === Boolean(former.workflow)) return;
  const state = workflow?.states[0]?.id ?? null;
  await db
    .updateTable('records')
    .set({ state, assigneeId: null, lastStep: null })
    .where('type', '=', key)
    .execute();
}

/** What the log tells of a version. */
const outlineOf = ({ version, name, fields, workflow }: RecordType) => ({
  version,
  name: say(name, 'zh-cn'),
  nameEn: say(name, 'en'),
  fields: fields.map(({ id }) => id).join(', '),
  steps: workflow?.steps.map(({ id }) => id).join(', ') ?? '',
});

/**
 * Makes a definition the next version of its type, unless it is the same as `former`. Returns the type as it then is,
 * and the permissions that it has gained. `coming` are the keys of any types that are saved in the same write.
 */
export async function saveType(
  tx: Tx,
  given: TypeDefinition,
  former: RecordType | undefined,
  coming: readonly string[] = [],
) {
  const { db } = tx;
  if (former) refuseChangedKinds(former.definition, given);
  const whole = former ? successorOf(former.definition, given) : given;
  // As it will be read back, without what is `undefined`.
  const definition = JSON.parse(JSON.stringify(whole)) as TypeDefinition;
  refuseMistakes(definition);
  // An administrator may have deleted its page, which saving it again brings back.
  if (former && isDeepStrictEqual(definition, former.definition))
    return { type: former, fresh: await placeInMenu(tx, former, former) };

  const type = recordTypeOf({ definition, version: (former?.version ?? 0) + 1 });
  await refuseAmongOthers(db, definition, coming);
  if (former) {
    await refuseDuplicates(db, former, type);
    await refuseLosingStates(db, former, type);
    await followWorkflow(tx, type, former);
  }
  await storeVersion(tx, type, former);
  const fresh = await placeInMenu(tx, type, former);
  tx.audit({
    resource: 'record-types',
    recordId: type.key,
    before: former && outlineOf(former),
    after: outlineOf(type),
  });
  // Their account names the version, so open consoles then fetch it.
  await announceRights(tx);
  await announceRanks(tx);
  // Its pickers may now offer more, or fewer.
  for (const resource of ['people-names', 'department-names'] as const)
    tx.publish({ type: 'changed', resource });
  return { type, fresh };
}
