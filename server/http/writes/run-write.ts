import { codes } from '#contract/codes';
import { id } from '#contract/fields';
import type { AuditEntry, Origin } from '../../db/log/audit';
import { changedBy } from '../../db/log/changed-by';
import { ConflictRefusal } from '../../db/merge';
import { type Storage, transactAs, type Tx } from '../../db/transaction';
import { type Caller, ServerBusy } from '../../db/write-queue';
import { type Actor, authorize, authorizeCall, personOf, reloadActor } from '../../identity/actor';
import type { Passwords } from '../../identity/passwords';
import { advancePosition } from '../../identity/sealing-keys';
import { Refusal } from '../../refusal';
import { type ApiRequest, languageIn, parseWriteHeaders } from '../input';
import type { PreparingCall, WriteRoute } from '../route';
import { uploadOf } from '../uploads';
import { isFinal, PassingRefusal } from './kept-refusals';
import type { Receipt } from './receipt-store';
import { receiptFor, type RequestReceipt } from './receipts';

/** Is told of each signed-in request (a visit) and of each write that was applied (an action). */
export type Activity = Record<'visit' | 'action', (userId: string, now: number) => void>;

interface Services {
  storage: Storage;
  passwords: Passwords;
  activity: Activity;
}

interface Write {
  route: WriteRoute;
  request: ApiRequest;
  actor: Actor;
  origin: Origin;
}

/** A write on its way, with the receipt that its `Idempotency-Key` asks for. */
interface Attempt extends Write {
  receipt: RequestReceipt | undefined;
  caller: Caller;
}

/** Either the write is done now, or it was before. */
type Outcome = { result: unknown; isRepeat?: true } | { earlier: Receipt };

/** Every write leaves an entry, even one that was refused or found nothing to change. */
function bareEntry({ params }: ApiRequest): AuditEntry {
  return { recordId: id.safeParse(params.id ?? params.ids).data ?? null };
}

/** A carried change uses up its parcel's number in its own commit, so it cannot follow a refusal or a withdrawal. */
async function spendParcel({ db }: Tx, { sessionId, parcelNumber }: Actor) {
  if (parcelNumber === undefined || (await advancePosition(db, sessionId, parcelNumber))) return;
  throw new PassingRefusal(400, codes.error, {
    en: 'This carried change was dealt with or taken back meanwhile',
    zh: '这项代为提交的修改在此期间已被处理或撤回',
  });
}

async function prepareAndCommit({ storage }: Services, attempt: Attempt): Promise<Outcome> {
  const { route, request, actor, origin, receipt } = attempt;
  const { db, clock } = storage;
  const { endpoint } = route;
  /** Once a part of a long write has committed, the rest waits for its turn however long that takes. */
  let caller: Caller | undefined = attempt.caller;

  async function withPresentRights(tx: Tx) {
    const present = await reloadActor(tx, actor);
    authorize(present, endpoint.access);
    return { ...tx, actor: present, madeAt: origin.madeAt };
  }

  const commitPart: PreparingCall['commitPart'] = async (part) => {
    const result = await transactAs(storage, { kind: 'structural', origin, caller }, async (tx) =>
      part(await withPresentRights(tx)),
    );
    caller = undefined;
    return result;
  };

  // Slow work is not done again for a repeat, and might now fail: the old password is no longer the right one.
  const before = route.isSlow ? await receipt?.find(db) : undefined;
  if (before) return { earlier: before };

  authorizeCall(actor, endpoint);
  const upload = () => uploadOf(request, endpoint);
  const { commit, locks } = await route.prepare(
    { db, now: clock.now(), origin, actor, language: languageIn(request), upload, commitPart },
    request,
  );
  const keepReceipt = await receipt?.prepare();

  async function apply(tx: Tx): Promise<Outcome> {
    // While this request waited for its turn, its twin may have gone through, or its rights away.
    const [earlier, call] = await Promise.all([receipt?.find(tx.db), withPresentRights(tx)]);
    // The receipt of a GET holds no answer. Doing it again changes nothing, and gives the answer anew.
    if (earlier && endpoint.method === 'GET' && (await receipt?.hasSameDigest(earlier)))
      return { result: await commit(call), isRepeat: true };
    if (earlier) return { earlier };

    await spendParcel(tx, actor);
    const result = await commit(call);
    if (!tx.audited()) tx.audit(bareEntry(request));
    keepReceipt?.(tx, result);
    return { result };
  }

  if (!locks) return transactAs(storage, { kind: 'structural', origin, caller }, apply);
  const withKey = receipt ? [...locks, receipt.lock] : locks;
  return transactAs(storage, { kind: 'ordinary', locks: withKey, origin, caller }, apply);
}

/** A conflict also tells who made the changes that it clashes with. */
async function withAuthors({ storage }: Services, { request, actor }: Attempt, refusal: Refusal) {
  if (!(refusal instanceof ConflictRefusal)) return refusal;
  // A path without an id is that of the caller's own record.
  const recordId = bareEntry(request).recordId ?? actor.id;
  const authors = await changedBy(storage.db, recordId, refusal.conflict.conflicts);
  return new ConflictRefusal({ ...refusal.conflict, changedBy: authors });
}

/** An API key's receipts are filed under its maker. No `Idempotency-Key` holds a line break, so they stay apart. */
const receiptKey = ({ id, makerId }: Actor, key: string) => (makerId ? `${id}\n${key}` : key);

/** Logs a refusal, makes it final for its key and throws it, unless a twin of the request has had its answer first. */
async function refuse(services: Services, attempt: Attempt, reason: Refusal): Promise<Outcome> {
  const { storage } = services;
  const { route, request, origin, caller } = attempt;
  const receipt = route.endpoint.method === 'GET' ? undefined : attempt.receipt;
  // What was done stays done, even if its author may no longer do it. A twin can also be the reason for the refusal.
  const before = await receipt?.find(storage.db);
  if (before) return { earlier: before };

  const refusal = await withAuthors(services, attempt, reason);
  const keepRefusal = isFinal(refusal) ? await receipt?.prepareRefusal(refusal) : undefined;
  const locks = receipt ? [receipt.lock] : [];
  const earlier = await transactAs(storage, { kind: 'ordinary', locks, origin, caller }, async (tx) => {
    const twin = await receipt?.find(tx.db);
    if (twin) return twin;
    tx.audit({ ...bareEntry(request), refusal });
    keepRefusal?.(tx);
    return undefined;
  });
  if (earlier) return { earlier };
  throw refusal;
}

/** Applies a signed-in write at most once: the change, its audit entry and its receipt commit together. */
export async function runWrite(services: Services, write: Write): Promise<unknown> {
  const { route, request, actor } = write;
  const { clock } = services.storage;
  const { key, madeAt } = parseWriteHeaders(request);
  const receipt = key
    ? receiptFor(request, route.endpoint, personOf(actor), receiptKey(actor, key), services.passwords)
    : undefined;
  const attempt: Attempt = {
    ...write,
    receipt,
    // A device's clock may be ahead.
    origin: { ...write.origin, madeAt: madeAt && Math.min(madeAt, clock.now()) },
    caller: { id: actor.id, hasLeft: () => request.socket.destroyed },
  };

  const outcome = await prepareAndCommit(services, attempt).catch((error: unknown) => {
    if (!(error instanceof Refusal) || error instanceof ServerBusy) throw error;
    return refuse(services, attempt, error);
  });
  if ('earlier' in outcome) return receipt?.replay(outcome.earlier);
  if (!outcome.isRepeat && !actor.makerId) services.activity.action(actor.id, clock.now());
  return outcome.result;
}
