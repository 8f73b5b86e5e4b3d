import { createHash } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import { codes } from '#contract/codes';
import type { Values } from '#contract/fields/values';
import { inSentence, wordingOf } from '#contract/language';
import { holds } from '#contract/permissions';
import type { ImportQuery, ImportResult, Mapping } from '#contract/sheets/import';
import type { ListFiles } from '#contract/sheets/list-files';
import { attempt } from '../db/attempt';
import type { PreparingCall, WriteCall } from '../http/route';
import type { Upload } from '../http/uploads';
import type { Actor } from '../identity/actor';
import { forbidden, invalidField } from '../refusal';
import { batchRunner } from './batch';
import { checkedDefaults } from './columns/check-mapping';
import { loadDepartments } from './departments';
import type { Importing } from './importer';
import { noteProgress, startProgress } from './progress';
import { readFile } from './read-file';
import { startReading } from './reading';
import { createReport } from './report';
import { rowKeeper } from './rows-to-fix';

export interface ImportRequest extends ImportQuery {
  file: Upload;
  mapping: Mapping | undefined;
  /** Those that the query gives. The mapping's come first. */
  defaults: Values;
}

/** Refuses an import that asks for more than the permission to import. */
export function checkRights(
  actor: Actor,
  { list, permissions }: ListFiles,
  { update, mapping }: Partial<ImportRequest>,
) {
  const name = wordingOf(list.name);
  if (update && !holds(actor, permissions.update)) {
    throw forbidden(
      {
        en: `Updating existing ${inSentence(name.en)} needs the permission to edit them`,
        zh: `更新已有${name.zh}需要编辑${name.zh}的权限`,
      },
      'update',
    );
  }
  if (mapping?.values?.some(({ createUnder }) => createUnder) && !holds(actor, 'sys:dept:add')) {
    throw forbidden(
      { en: 'Creating departments needs the permission to add them', zh: '创建部门需要新增部门的权限' },
      'mapping',
    );
  }
}

async function runBatches(call: PreparingCall, importer: Importing, id: string, request: ImportRequest) {
  const { actor, language } = call;
  const { files } = importer;
  const { file, mapping, encoding, tz, update, dryRun } = request;
  const defaults = {
    ...checkedDefaults(request.defaults, files),
    ...checkedDefaults(mapping?.defaults ?? {}, files),
  };
  const { columns, total, batches, cellsOf, layout, undecided } = await readFile(importer, file, {
    defaults,
    encoding,
    mapping,
    language,
  });
  if (undecided && !(dryRun && mapping)) throw invalidField('file', undecided);

  const fingerprint = createHash('sha256')
    .update(file.bytes)
    .update(JSON.stringify([actor.id, layout.sheet, files.imported.map((field) => defaults[field.id])]))
    .digest('hex');
  const run = { fingerprint, departments: await loadDepartments(call) };
  const answers = mapping?.values ?? [];
  const reading = await startReading(call, { importer, run, columns, cellsOf, defaults, answers, tz });
  const runBatch = batchRunner({ importer, reading, run, language, update, dryRun });
  const report = createReport(files, reading, language, dryRun);
  const keepRows = rowKeeper(importer, columns, id);

  for (const batch of batches) {
    await call.commitPart(async (part) => {
      checkRights(part.actor, files, request);
      const steps = await attempt(part, (inner) => runBatch(inner, batch), { trial: dryRun });
      report.add(steps);
      const bad = steps.filter(({ outcome }) => outcome === 'rejected');
      await keepRows(
        part.db,
        bad.map(({ line: { source }, errors }) => ({ source, errors })),
      );
      await noteProgress(part, id, { total, ...report.tally });
    });
  }
  return {
    code: codes.success,
    id,
    ...layout,
    ...report.result(),
    unknown: reading.unknown(),
    newDepartments: run.departments.madeForNames(),
    ...importer.result?.(),
  } satisfies ImportResult;
}

/** Saves the good rows batch by batch, and returns the last step, which sums the import up. */
export async function importFile(call: PreparingCall, importer: Importing, request: ImportRequest) {
  const { id = uuid(), file, dryRun } = request;
  await call.commitPart((part) => startProgress(part, id, dryRun));
  const result = await runBatches(call, importer, id, request).catch(async (error: unknown) => {
    await noteProgress(call, id, { state: 'stopped' });
    throw error;
  });

  return async (last: WriteCall): Promise<ImportResult> => {
    const { added, updated, unchanged, invalidCount } = result;
    await noteProgress(last, id, { state: 'finished' });
    last.audit(
      dryRun
        ? { recordId: null, action: `${call.origin.action}?dryRun=true`, after: { file: file.name } }
        : { recordId: null, after: { file: file.name, added, updated, unchanged, invalidCount } },
    );
    return result;
  };
}
