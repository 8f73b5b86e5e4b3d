import { v7 as uuid } from 'uuid';
import type { Encoding } from '#contract/files';
import type {
  ImportProgress,
  ImportResult,
  Mapping,
  PlainImportResult,
  Tally,
} from '#contract/sheets/import';
import type { ListFiles } from '#contract/sheets/list-files';
import { writeHeaders } from '#contract/writes';
import { call, client } from '@/api/client';
import { Unreachable } from '@/api/errors';
import { pause } from '@/api/pause';
import { toRequest } from '@/api/request';
import { type RequestProgress, requestTimeoutMs, silenceMs } from '@/api/transport';

/** The list that is imported into. */
export interface Destination {
  files: ListFiles;
  /** For each `:name` in the path of its calls. */
  params: Record<string, string>;
}

/** All that decides what an import does. */
export interface ImportRequest {
  file: File;
  encoding: Encoding;
  update: boolean;
  mapping: Mapping;
}

/** Just the counts and the id, if the answer was lost and only the progress could tell. */
export type Report = Pick<ImportResult, 'id' | keyof Tally> & Partial<ImportResult> & { stopped?: boolean };

const pollMs = 500;
/** How many questions in a row may go unanswered, once the import's own request has failed. */
const patience = 10;

/** How long the answer is waited for. An import that runs longer is followed by its progress alone. */
const workMs = 180_000;

export const rowsDone = ({ added, updated, unchanged, invalidCount }: ImportProgress) =>
  added + updated + unchanged + invalidCount;

export interface Watching {
  signal: AbortSignal;
  onUpload: (progress: RequestProgress) => void;
  onProgress: (progress: ImportProgress) => void;
}

/** Sends a file under a new id, and tells its progress until the answer is there. */
function transfer({ files, params }: Destination, sent: ImportRequest, dryRun: boolean, watching: Watching) {
  const { file, encoding, update, mapping } = sent;
  const { signal, onUpload, onProgress } = watching;
  const id = uuid();
  const tz = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const request = toRequest(files.api.import, {
    params,
    file,
    fields: { mapping },
    query: { id, encoding, tz, dryRun: String(dryRun), update: String(update) },
  });
  if (!dryRun) request.headers = { [writeHeaders.key]: id };

  const send = async () =>
    (await client.send(request, { signal, workMs, onProgress: onUpload })).data as ImportResult;

  /** Nothing while the file is still on its way, or the server does not answer. */
  const askProgress = () =>
    call(files.api.progress, { params: { ...params, id } }, { signal }).catch(() => undefined);

  async function sendAndWatch() {
    const answer = send();
    for (;;) {
      const waited = await Promise.race([answer, pause(pollMs)]);
      const result = waited ?? (await Promise.race([answer, askProgress()]));
      if (result && 'id' in result) return result;
      if (result) onProgress(result);
    }
  }

  /** After the import's own request has failed. Resolves with how it ended, or with nothing if that cannot be told. */
  async function followToEnd(failure: unknown) {
    let heardAt = performance.now();
    for (let unanswered = 0; unanswered < patience; await pause(pollMs, signal)) {
      const progress = await askProgress();
      if (progress?.state === 'running') {
        onProgress(progress);
        [unanswered, heardAt] = [0, performance.now()];
      } else if (progress || !(failure instanceof Unreachable) || performance.now() - heardAt >= silenceMs) {
        return progress;
      } else unanswered++;
    }
    return undefined;
  }

  return { id, send, sendAndWatch, followToEnd };
}

/** What an import would do. Nothing is saved. */
export const checkFile = (into: Destination, request: ImportRequest, watching: Watching) =>
  transfer(into, request, true, watching).sendAndWatch();

export async function importFile(
  into: Destination,
  request: ImportRequest,
  watching: Watching,
): Promise<Report> {
  const { id, send, sendAndWatch, followToEnd } = transfer(into, request, false, watching);
  try {
    return await sendAndWatch();
  } catch (error) {
    if (watching.signal.aborted) throw error;
    // A proxy may give up on a long request that the server goes on with, and a refusal may come midway.
    const end = await followToEnd(error);
    if (!end || rowsDone(end) === 0) throw error;
    const counts = { ...end, id, stopped: end.state === 'stopped' };
    // The repeat is answered from the receipt, which also names the bad rows and the new users.
    return counts.stopped ? counts : send().catch(() => counts);
  }
}

/** For another vendor's server, which takes only a workbook, with its defaults in the query, and counts its rows. */
export async function importPlainly(
  into: Destination,
  file: File,
  defaults: object,
  { signal, onUpload }: Watching,
) {
  const request = toRequest(into.files.api.import, { params: into.params, file, query: defaults });
  const reply = await client.send(request, { signal, onProgress: onUpload, workMs: requestTimeoutMs });
  return reply.data as PlainImportResult;
}
