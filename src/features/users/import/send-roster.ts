import { v7 as uuid } from 'uuid';
import type { Encoding } from '#contract/files';
import { type ImportProgress, type ImportResult, userFileApi } from '#contract/user-files';
import { call } from '@/api/client';
import { Unreachable } from '@/api/errors';

export interface Roster {
  file: File;
  encoding: Encoding;
  update: boolean;
  deptId: string | undefined;
}

/** Just the counts and the id, if the answer was lost and only the progress could tell. */
export type Report = Pick<ImportResult, 'id' | 'added' | 'updated' | 'unchanged' | 'invalidCount'> &
  Partial<Pick<ImportResult, 'rows' | 'ignoredColumns' | 'newUsers'>> & { stopped?: boolean };

const pollMs = 500;
/** How many questions in a row may go unanswered, once the import's own request has failed. */
const patience = 10;

const pause = () => new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), pollMs));

export const rowsDone = ({ added, updated, unchanged, invalidCount }: ImportProgress) =>
  added + updated + unchanged + invalidCount;

/** Nothing while the file is still on its way, or the server does not answer. */
const progressOf = (id: string) => call(userFileApi.progress, { params: { id } }).catch(() => undefined);

/** Checks or imports a file, and tells its progress meanwhile. */
export async function sendRoster(
  { file, update, ...query }: Roster,
  options: { dryRun: boolean; signal: AbortSignal; onProgress: (progress: ImportProgress) => void },
): Promise<Report> {
  const { dryRun, signal, onProgress } = options;
  const id = uuid();
  const answer = call(
    userFileApi.import,
    { file, query: { ...query, id, dryRun: String(dryRun), update: String(update) } },
    { signal },
  );

  try {
    for (;;) {
      const result = await Promise.race([answer, pause().then(() => progressOf(id))]);
      if (result && 'id' in result) return result;
      if (result) onProgress(result);
    }
  } catch (error) {
    if (dryRun) throw error;
    // A proxy may give up on a long request that the server goes on with, and a refusal may come midway.
    for (let unanswered = 0; unanswered < patience; await pause()) {
      const progress = await progressOf(id);
      if (progress?.state === 'running') onProgress(progress);
      else if (progress && rowsDone(progress) > 0)
        return { ...progress, id, stopped: progress.state === 'stopped' };
      else if (progress || !(error instanceof Unreachable)) break;
      unanswered = progress ? 0 : unanswered + 1;
    }
    throw error;
  }
}
