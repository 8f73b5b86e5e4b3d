import { v7 as uuid } from 'uuid';
import type { Encoding } from '#contract/files';
import type { ImportProgress, ImportResult } from '#contract/sheets/import';
import { userFileApi } from '#contract/user-files';
import { writeHeaders } from '#contract/writes';
import { call, client } from '@/api/client';
import { Unreachable } from '@/api/errors';
import { pause } from '@/api/pause';
import { toRequest } from '@/api/request';
import { type RequestProgress, silenceMs } from '@/api/transport';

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

/** How long the answer is waited for. An import that runs longer is followed by its progress alone. */
const workMs = 180_000;

export const rowsDone = ({ added, updated, unchanged, invalidCount }: ImportProgress) =>
  added + updated + unchanged + invalidCount;

/** Nothing while the file is still on its way, or the server does not answer. */
const progressOf = (id: string, signal: AbortSignal) =>
  call(userFileApi.progress, { params: { id } }, { signal }).catch(() => undefined);

interface Options {
  dryRun: boolean;
  signal: AbortSignal;
  onUpload: (progress: RequestProgress) => void;
  onProgress: (progress: ImportProgress) => void;
}

/** After an import's own request has failed. Resolves with how it ended, or with nothing if that cannot be told. */
async function followToEnd(id: string, failure: unknown, { signal, onProgress }: Options) {
  let heardAt = performance.now();
  for (let unanswered = 0; unanswered < patience; await pause(pollMs, signal)) {
    const progress = await progressOf(id, signal);
    if (progress?.state === 'running') {
      onProgress(progress);
      [unanswered, heardAt] = [0, performance.now()];
    } else if (progress || !(failure instanceof Unreachable) || performance.now() - heardAt >= silenceMs) {
      return progress;
    } else unanswered++;
  }
  return undefined;
}

/** Checks or imports a file, and tells its progress meanwhile. */
export async function sendRoster({ file, update, ...query }: Roster, options: Options): Promise<Report> {
  const { dryRun, signal, onUpload, onProgress } = options;
  const id = uuid();
  const request = toRequest(userFileApi.import, {
    file,
    params: {},
    query: { ...query, id, dryRun: String(dryRun), update: String(update) },
  });
  if (!dryRun) request.headers = { [writeHeaders.key]: id };
  const send = async () =>
    (await client.send(request, { signal, workMs, onProgress: onUpload })).data as ImportResult;

  try {
    const answer = send();
    for (;;) {
      const result = await Promise.race([answer, pause(pollMs).then(() => progressOf(id, signal))]);
      if (result && 'id' in result) return result;
      if (result) onProgress(result);
    }
  } catch (error) {
    if (dryRun || signal.aborted) throw error;
    // A proxy may give up on a long request that the server goes on with, and a refusal may come midway.
    const end = await followToEnd(id, error, options);
    if (!end || rowsDone(end) === 0) throw error;
    const counts = { ...end, id, stopped: end.state === 'stopped' };
    // The repeat is answered from the receipt, which also names the bad rows and the new users.
    return counts.stopped ? counts : send().catch(() => counts);
  }
}
