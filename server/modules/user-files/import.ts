import { v7 as uuid } from 'uuid';
import { codes } from '#contract/codes';
import { holds } from '#contract/permissions';
import type { ImportQuery, ImportResult } from '#contract/user-files';
import { batches } from '../../db/batches';
import { readTable } from '../../files/spreadsheets';
import type { PreparingCall, WriteCall } from '../../http/route';
import type { Upload } from '../../http/uploads';
import type { Actor } from '../../identity/actor';
import { forbidden } from '../../refusal';
import { changeUser } from '../users/service';
import { insertUsers } from '../users/store';
import { rosterLayout } from './columns';
import { planBatch, type Planning, type Step } from './plan';
import { keepRejected, noteProgress, startProgress } from './progress';
import { createReport, importRowOf } from './report';
import { loadVocabulary } from './vocabulary';

export function refuseUpdateWithoutRight(actor: Actor, { update }: ImportQuery) {
  if (!update || holds(actor, 'sys:user:edit')) return;
  throw forbidden(
    { en: 'Updating existing users needs the permission to edit them', zh: '更新已有用户需要编辑用户的权限' },
    'update',
  );
}

/** Returns the users that it added. */
async function save(call: WriteCall, steps: readonly Step[]) {
  const added = steps.flatMap((step) => (step.outcome === 'added' ? { id: uuid(), form: step.form } : []));
  await insertUsers(call, added, call.actor.id);
  for (const step of steps) if (step.outcome === 'updated') await changeUser(call, step.stored, step.form);
  return added.map(({ id, form: { username, nickname } }) => ({ id, username, nickname }));
}

async function runBatches(
  call: PreparingCall,
  id: string,
  file: Upload,
  query: ImportQuery,
): Promise<ImportResult> {
  const { db, actor, language } = call;
  const { rows, ignoredColumns } = await readTable(file, query.encoding, rosterLayout);
  const vocabulary = await loadVocabulary(db, actor);
  const planning: Planning = {
    vocabulary,
    language,
    deptId: query.deptId,
    update: query.update,
    firstRows: new Map(),
  };
  const report = createReport(language);
  const newUsers: ImportResult['newUsers'] = [];

  for (const batch of batches(rows)) {
    await call.commitPart(async (part) => {
      refuseUpdateWithoutRight(part.actor, query);
      const steps = await planBatch(part, batch, planning);
      if (!query.dryRun) newUsers.push(...(await save(part, steps)));
      report.add(steps);
      await keepRejected(part.db, id, steps.filter(({ outcome }) => outcome === 'rejected').map(importRowOf));
      await noteProgress(part, id, { total: rows.length, ...report.tally });
    });
  }
  return { code: codes.success, id, ...report.result(), ignoredColumns, newUsers };
}

/** Saves the good rows batch by batch, and returns the last step, which sums the import up. */
export async function importUsers(call: PreparingCall, file: Upload, query: ImportQuery) {
  const id = query.id ?? uuid();
  await call.commitPart((part) => startProgress(part, id, query.dryRun));
  const result = await runBatches(call, id, file, query).catch(async (error: unknown) => {
    await noteProgress(call, id, { state: 'stopped' });
    throw error;
  });

  return async (last: WriteCall) => {
    const { added, updated, unchanged, invalidCount } = result;
    await noteProgress(last, id, { state: 'finished' });
    last.audit(
      query.dryRun
        ? { recordId: null, action: `${call.origin.action}?dryRun=true`, after: { file: file.name } }
        : { recordId: null, after: { file: file.name, added, updated, unchanged, invalidCount } },
    );
    return result;
  };
}
