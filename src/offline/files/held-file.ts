import type { UploadFacts } from '#contract/attachments';
import type { DeviceStores } from '../device-database';
import { pick } from '../outbox/chain';
import type { Entry, Fields } from '../outbox/entry';

// A file that was picked on this device lies in the outbox's own object store until the server has it. No release
// wipes that store. An entry's key there is a number and a file's a text, and a file has no `owner`, so release 2.0.0
// passes over it.

export interface HeldFile extends UploadFacts {
  /** Its key in the store. */
  position: string;
  id: string;
  author: string;
  type: string;
  /** By the device's clock. */
  pickedAt?: number;
  /** An open form may hold it, and so the device cannot tell that it is unused. */
  inForm: boolean;
  /** Since when no draft or entry has held it, by the device's clock and by the server's. */
  unusedSince?: { device: number; server: number } | undefined;
  /** There from when a change that adds it is queued. From then on it counts as unsent. */
  record?: Pick<Entry, 'resource' | 'recordId' | 'label' | 'ownerName' | 'language'> | undefined;
  /** The server has accepted that change. */
  accepted?: boolean;
  /** How many bytes the server had at its last answer. */
  sent?: number;
  /** A piece went after that, so it may have more. */
  unanswered?: boolean;
  /** Why the server did not take it. It then waits for its author. */
  refusal?: string | undefined;
}

export const fileKey = (id: string) => `file:${id}`;

export const everyFileKey = () => IDBKeyRange.bound(fileKey(''), fileKey('\uffff'));

export const parts = ['content', 'thumbnail'] as const;
export type Part = (typeof parts)[number];

export const bytesKey = (id: string, part: Part) => `bytes:${id}:${part}`;

/** Oldest first. */
export const heldFilesIn = async (store: DeviceStores) =>
  (await store('outbox').getAll(everyFileKey())) as HeldFile[];

export const isUnsent = ({ record }: HeldFile) => record !== undefined;

const holds = (values: Fields = {}, id: string) => Object.values(values).flat().includes(id);

type Body = Pick<Entry, 'body'>;
const adds = ({ body }: Body, id: string) => holds(body, id) && !holds(body.base, id);

/** A step's base may be the whole form, of which it changes nothing. So only the fields that are written count. */
const removes = ({ body }: Body, id: string) =>
  !holds(body, id) && holds(pick(body.base ?? {}, Object.keys(body)), id);

/**
 * The entry that adds a file to its record. This is read off the entries' values, and so stays true however they are
 * folded, undone or restated.
 */
export const adderOf = (id: string, entries: readonly Entry[]) =>
  entries.find((entry) => adds(entry, id) || (entry.displaced && adds(entry.displaced, id)));

/** What one transaction has done to the outbox. */
export interface Step {
  before: readonly Entry[];
  after: readonly Entry[];
  /** The changes that the server has just accepted. */
  applied: readonly Entry[];
  /** What has left goes back to a form that is still open. */
  toForm: boolean;
}

function changeOf({ id, accepted, record, inForm }: HeldFile, step: Step): Partial<HeldFile> | undefined {
  const { before, after, applied } = step;
  const last = applied.findLast((entry) => adds(entry, id) || removes(entry, id));
  if (last && !adds(last, id)) return { record: undefined, accepted: false, refusal: undefined };
  const adder = last ?? adderOf(id, after);
  if (!adder)
    return !accepted && adderOf(id, before)
      ? { record: undefined, inForm: inForm || step.toForm }
      : undefined;

  const isSaved = after.some(
    (entry) => holds(entry.body, id) && !before.some(({ key }) => key === entry.key),
  );
  if (record && !last && !isSaved) return undefined;
  const { resource, recordId, label, ownerName, language } = adder;
  return {
    record: { resource, recordId, label, ownerName, language },
    accepted: Boolean(accepted || last),
    inForm: false,
    unusedSince: undefined,
  };
}

/** Brings the held files in line with a step, in that step's transaction. */
export async function followStep(store: DeviceStores, step: () => Step) {
  const files = await heldFilesIn(store);
  const taken = files.length > 0 ? step() : undefined;
  for (const file of files) {
    const change = taken && changeOf(file, taken);
    if (change) await store('outbox').put({ ...file, ...change });
  }
}
