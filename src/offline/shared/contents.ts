import type { BatchedChange } from '#contract/batch';
import type { SealedChange, SealedPiece } from '#contract/sealing';
import { offsetOf } from '@/api/server-clock';
import type { FileBytes } from '../files/file-store';
import type { HeldFile } from '../files/held-file';
import type { Entry } from '../outbox/entry';
import { finalRequest } from '../outbox/first-send';
import type { PersonKeys } from './data-key';

// What goes into the parcels of a change and of a file.

/** The very request that its author would send, so that the server knows either for a repeat of the other. */
function requestOf(entry: Entry) {
  const { path, body } = entry.attemptedAt === undefined ? finalRequest(entry) : entry;
  return {
    method: entry.method as BatchedChange['method'],
    path,
    body: JSON.stringify(body),
    key: entry.key,
  };
}

/** An undo can alter a later entry under its old key. It then has another label. */
export const labelIdOfEntry = ({ digest }: PersonKeys, entry: Entry) =>
  digest(JSON.stringify(requestOf(entry)));

export const labelIdOfFile = ({ digest }: PersonKeys, { id }: Pick<HeldFile, 'id'>) => digest(`file ${id}`);

export function changeContents(
  entry: Entry,
  order: Pick<SealedChange, 'number' | 'after' | 'needs'>,
): SealedChange {
  const { madeAt, reading, language } = entry;
  const time = madeAt + offsetOf(reading);
  // If the clock has been set back since that reading, the server takes the time of arrival.
  const isCredible = time >= (reading?.server ?? 0);
  return {
    kind: 'change',
    ...order,
    heardAt: reading?.server ?? madeAt,
    change: { ...requestOf(entry), language, ...(isCredible && { madeAt: new Date(time).toISOString() }) },
  };
}

/** A parcel cannot be cut later, so it is small enough for a link that keeps breaking. A good one takes many at once. */
const pieceBytes = 16_000;

/** How many of a file's parcels the server has had from its author. The last always goes, for the note that it brings. */
export const piecesWithin = ({ sent = 0, size, thumbnailSize }: HeldFile) =>
  Math.floor(Math.min(sent, size + thumbnailSize - 1) / pieceBytes);

export async function fileContents(file: HeldFile, parts: readonly FileBytes[]): Promise<SealedPiece[]> {
  const { id, name, size, thumbnailSize, sha256, record } = file;
  const upload = new Uint8Array(await new Blob(parts.map(({ bytes }) => bytes)).arrayBuffer());
  return Array.from({ length: Math.ceil(upload.length / pieceBytes) }, (_, at) => ({
    kind: 'piece',
    id,
    offset: at * pieceBytes,
    bytes: upload.subarray(at * pieceBytes, (at + 1) * pieceBytes),
    about: at === 0 ? { name, size, thumbnailSize, sha256 } : undefined,
    language: record?.language ?? 'en',
  }));
}
