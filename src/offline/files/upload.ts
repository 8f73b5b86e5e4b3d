import { attachmentApi } from '#contract/attachments';
import type { Result } from '#contract/endpoint';
import { say } from '#contract/language';
import type { Client } from '@/api/create-client';
import { ApiError, Unreachable } from '@/api/errors';
import type { Lock } from '@/api/lock';
import { pauseAfter } from '@/api/pause';
import { toRequest } from '@/api/request';
import { sendable } from '../outbox/batching';
import type { Drained } from '../outbox/drain';
import { faultsToPark, isFault, isFinal, needsOwner, obstacleOf } from '../outbox/failures';
import type { Outbox } from '../outbox/outbox';
import { fileStoreOf } from './file-store';
import { adderOf, type HeldFile } from './held-file';
import { createPieceSize } from './piece-size';

interface Wiring {
  outbox: Outbox;
  client: Client;
  lock: Lock;
  owner: string;
}

/** `progressed`: some bytes got through before it stopped. */
export type UploadOutcome = Drained & { progressed: boolean };

type Progress = Required<Pick<HeldFile, 'sent' | 'unanswered'>>;

const incomplete = {
  en: 'Part of it is missing from this device’s storage. Discard it and attach it again.',
  zh: '本机存储中缺少该文件的部分内容。请放弃该文件后重新添加。',
};

export type Uploader = ReturnType<typeof createUploader>;

/**
 * Uploads the owner's files, oldest first, a piece to a request. A file starts once its record has been accepted, and
 * no piece goes while a change is waiting to. The server says where each piece must start, so a repeat does no harm.
 */
export function createUploader({ outbox, client, lock, owner }: Wiring) {
  const store = fileStoreOf(outbox);
  const pieceSize = createPieceSize();
  /** The upload under way, so that it is read from storage once and not for each piece. */
  let loaded: { id: string; upload: Blob } | undefined;
  /** Progress that storage would not take. A full device must still be able to send its files, and so make room. */
  let unnoted: (Progress & { id: string }) | undefined;
  let faults = 0;
  let bytesSent = 0;
  /** The server has asked to be left alone until then, by `performance.now()`. */
  let held: { until: number; outcome: Drained & { kind: 'later' } } | undefined;

  async function nextFile() {
    const { entries, files } = await outbox.list(owner);
    if (!sendable(entries).next().done) return undefined;
    // A tab of release 2.0.0 sends an entry without noting that on its files.
    return files.find(
      ({ id, record, accepted, refusal }) =>
        record && refusal === undefined && (accepted || !adderOf(id, entries)),
    );
  }

  async function uploadOf({ id }: HeldFile) {
    if (loaded?.id !== id) {
      const read = [await store.read(id, 'content'), await store.read(id, 'thumbnail')];
      loaded = { id, upload: new Blob(read.flatMap((part) => part?.bytes ?? [])) };
    }
    return loaded.upload;
  }

  /** Retrying it would hold up the files behind it; dropping it would lose work. */
  const setAside = ({ id }: HeldFile, refusal: string) =>
    store.update([id], { refusal, sent: 0, unanswered: true });

  async function afterFailure(file: HeldFile, error: unknown): Promise<Drained | undefined> {
    if (needsOwner(error)) return { kind: 'paused' };
    if (error instanceof Unreachable) return { kind: 'later', notBeforeMs: 0 };
    if (!(error instanceof ApiError)) throw error;

    faults = isFault(error) ? faults + 1 : 0;
    if (isFinal(error) || faults >= faultsToPark) {
      faults = 0;
      await setAside(file, error.message);
      return undefined;
    }
    const outcome = { kind: 'later', notBeforeMs: pauseAfter(error), obstacle: obstacleOf(error) } as const;
    held = { until: performance.now() + outcome.notBeforeMs, outcome };
    return outcome;
  }

  async function note({ id }: HeldFile, progress: Progress) {
    unnoted = undefined;
    await store.update([id], progress).catch(() => (unnoted = { id, ...progress }));
  }

  async function sendPiece(file: HeldFile) {
    const { id, name, size, thumbnailSize, sha256, record, sent: offset = 0 } = file;
    const [upload, token] = await Promise.all([uploadOf(file), store.token()]);
    if (upload.size < size + thumbnailSize) return setAside(file, say(incomplete, record?.language ?? 'en'));
    // An empty piece asks what the server has, which costs less than sending a piece twice.
    const isAsking = file.unanswered || client.reachability.isOffline();
    const piece = new File([upload.slice(offset, isAsking ? offset : offset + pieceSize.next())], 'piece');
    const fields = offset === 0 ? { about: { name, size, thumbnailSize, sha256 } } : {};
    const request = toRequest(attachmentApi.sendPiece, {
      params: { id },
      query: { offset },
      file: piece,
      fields,
    });

    const startedAt = performance.now();
    const { data } = await client
      .send({ ...request, ...(record && { language: record.language }) }, { owner })
      .catch(async (error: unknown) => {
        if (error instanceof Unreachable && !isAsking) {
          pieceSize.lost(piece.size);
          await note(file, { sent: offset, unanswered: true });
        }
        throw error;
      });
    const { received, arrived } = data as Result<typeof attachmentApi.sendPiece>;
    // Going on at once would never end.
    if (!arrived && !isAsking && received === offset)
      throw new RangeError('The server took none of the piece');
    pieceSize.arrived(piece.size, performance.now() - startedAt);
    bytesSent += Math.max(received - offset, 0);
    faults = 0;
    await (arrived ? store.settle(id, token) : note(file, { sent: received, unanswered: false }));
  }

  async function sendNext(): Promise<Drained | undefined> {
    const file = await nextFile();
    if (!file) return { kind: 'empty' };
    return sendPiece(unnoted?.id === file.id ? { ...file, ...unnoted } : file).then(
      () => undefined,
      (error: unknown) => afterFailure(file, error),
    );
  }

  return {
    /** Frees the files that nothing holds any more. */
    sweep: () => store.sweep(client.clock.lastReading()?.server),

    /** Sends until no file can go, or `signal` ends it. */
    async run(signal?: AbortSignal): Promise<UploadOutcome> {
      const heldMs = held ? held.until - performance.now() : 0;
      if (held && heldMs > 0) return { ...held.outcome, notBeforeMs: heldMs, progressed: false };
      const before = bytesSent;
      // The lock is held for one request at a time, so that a long upload never looks like a frozen holder.
      for (;;) {
        const stop = signal?.aborted
          ? ({ kind: 'later', notBeforeMs: 0 } as const)
          : await lock('files', sendNext);
        if (!stop) continue;
        if (stop.kind === 'empty') loaded = undefined;
        return { ...stop, progressed: bytesSent > before };
      }
    },
  };
}
