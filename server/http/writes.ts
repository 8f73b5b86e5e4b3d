import { id } from '#contract/fields';
import type { AuditEntry, Origin } from '../db/audit';
import { changedBy } from '../db/changed-by';
import { ConflictRefusal } from '../db/merge';
import { type Storage, transact, type Tx } from '../db/transaction';
import { type Actor, authorize, reloadActor } from '../modules/access/actor';
import type { Passwords } from '../modules/auth/passwords';
import { Refusal } from '../refusal';
import { type ApiRequest, languageIn, parseWriteHeaders } from './input';
import { receiptFor } from './receipts';
import type { Route, WriteCall } from './route';
import { uploadOf } from './uploads';

interface Write {
  route: Extract<Route, { kind: 'write' }>;
  request: ApiRequest;
  actor: Actor;
  origin: Origin;
}

/** Every write leaves an entry, even one that was refused or found nothing to change. */
function bareEntry({ params }: ApiRequest): AuditEntry {
  return { recordId: id.safeParse(params.id ?? params.ids).data ?? null };
}

/** Applies a signed-in write at most once: the change, its audit entry and its receipt commit together. */
export async function runWrite(storage: Storage, passwords: Passwords, write: Write): Promise<unknown> {
  const { route, request, actor } = write;
  const { db, clock } = storage;
  const { key, madeAt } = parseWriteHeaders(request);
  // A device's clock may be ahead.
  const origin = { ...write.origin, madeAt: madeAt && Math.min(madeAt, clock.now()) };
  const receipt = key ? receiptFor(request, route.endpoint, actor.id, key, passwords) : undefined;

  // Before rights: what was done stays done, even if its author may no longer do it.
  const earlier = await receipt?.find(db);
  if (receipt && earlier) return receipt.replay(earlier);

  async function withPresentRights(tx: Tx): Promise<WriteCall> {
    const present = await reloadActor(tx, actor);
    authorize(present, route.endpoint.access);
    return { ...tx, actor: present };
  }

  try {
    authorize(actor, route.endpoint.access);
    const commit = await route.prepare(
      {
        db,
        now: clock.now(),
        origin,
        actor,
        language: languageIn(request),
        upload: () => uploadOf(request, route.endpoint),
        commitPart: (part) => transact(storage, async (tx) => part(await withPresentRights(tx)), origin),
      },
      request,
    );
    const storeReceipt = await receipt?.prepare();

    const apply = async (tx: Tx) => {
      // While this request waited for the lock, its twin may have gone through, or its rights away.
      if (await receipt?.find(tx.db)) return undefined;
      const result = await commit(await withPresentRights(tx));
      if (!tx.audited()) tx.audit(bareEntry(request));
      await storeReceipt?.(tx, result);
      return { result };
    };
    const applied = await transact(storage, apply, origin);
    if (applied) return applied.result;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A twin that got there first can be the very reason for the refusal.
    if (!(await receipt?.find(db))) {
      const entry = { ...bareEntry(request), refusal: error };
      await transact(storage, (tx) => Promise.resolve(tx.audit(entry)), origin);
      if (!(error instanceof ConflictRefusal)) throw error;
      // A path without an id is that of the caller's own record.
      const authors = await changedBy(db, entry.recordId ?? actor.id, error.conflict.conflicts);
      throw new ConflictRefusal({ ...error.conflict, changedBy: authors });
    }
  }
  return runWrite(storage, passwords, write);
}
