import type { Verdict } from '#contract/batch';
import { codes } from '#contract/codes';
import type { Delivery } from '#contract/parcels';
import { type Note, openNote, type SealedChange } from '#contract/sealing';
import { day } from '../../clock';
import { spendLogAllowance } from '../../db/log/allowance';
import { type Storage, transactAs } from '../../db/transaction';
import { areAllApplied } from '../../http/writes/receipt-store';
import { advancePosition, isBehind } from '../../identity/sealing-keys';
import type { Author } from './unseal';
import { isPassing, outOfTurn, tryAgain, unopened, withNote } from './verdicts';

/** Ten days short of the life of a receipt. An older parcel may have been applied and forgotten. */
const oldestMs = 80 * day;

/** Runs the change as its author. If it succeeds, the key's position moves in the same commit. */
type Run = () => Promise<Verdict>;

/** What became of a parcel whose number has been passed. It is never run. */
async function recall({ db }: Storage, author: Author, { number, change }: SealedChange): Promise<Delivery> {
  const stored = await db
    .selectFrom('parcelVerdicts')
    .select('note')
    .where('sessionId', '=', author.sessionId)
    .where('number', '=', number)
    .executeTakeFirst();
  const note = stored && (await openNote(author.key, stored.note));
  const outcome = note?.about === change.key ? note.outcome : 'unknown';
  // The receipt under a key that was used twice is that of the other request.
  const isOthers = typeof outcome === 'object' && outcome.code === codes.keyReused;
  const isApplied = !isOthers && (await areAllApplied(db, author.userId, [change.key]));
  return withNote(author, change.key, isApplied ? 'applied' : outcome);
}

/** Moves the key's position up to a parcel that was not run, and tells whether nothing else had done so. */
const pass = (storage: Storage, { userId, sessionId }: Author, number: number, note?: string) =>
  transactAs(storage, { kind: 'ordinary', caller: { id: userId } }, async ({ db, now, defer }) => {
    const isFirst = await advancePosition(db, sessionId, number);
    if (isFirst && note)
      defer(db.insertInto('parcelVerdicts').values({ sessionId, number, note, time: now }));
    return isFirst;
  });

/** Gives a parcel back to its author. The reason is kept, so that a lost reply does not lose it. */
async function turnDown(storage: Storage, author: Author, parcel: SealedChange, outcome: Note['outcome']) {
  const { number, change } = parcel;
  const delivery = await withNote(author, change.key, outcome);
  const { note } = delivery;
  // Like a log entry, it is stored at its author's word and they cannot be made to remove it.
  spendLogAllowance(author.userId, note.length);
  return (await pass(storage, author, number, note)) ? delivery : recall(storage, author, parcel);
}

async function whyNotRun({ db, clock }: Storage, author: Author, { heardAt, needs }: SealedChange) {
  if (heardAt < clock.now() - oldestMs) return 'unknown';
  if (author.mustSetUp || !(await areAllApplied(db, author.userId, needs))) return 'untried';
  return undefined;
}

export async function deliverChange(storage: Storage, author: Author, parcel: SealedChange, run: Run) {
  const { db } = storage;
  const { number, after, change } = parcel;
  if (number <= author.position) return recall(storage, author, parcel);
  if (after > author.position) return outOfTurn;

  // One that its author has sent already is run for its receipt's answer, and changes nothing.
  const isRepeat = await areAllApplied(db, author.userId, [change.key]);
  const reason = isRepeat ? undefined : await whyNotRun(storage, author, parcel);
  if (reason) return turnDown(storage, author, parcel, reason);

  const verdict = await run();
  if (verdict.status === 401) return unopened;
  if (isPassing(verdict.status)) return tryAgain(verdict.retryAfter);
  // 410 is a receipt that no longer has its answer.
  if (verdict.status !== 200 && !(isRepeat && verdict.status === 410))
    return turnDown(
      storage,
      author,
      parcel,
      verdict.code === codes.passwordChangeRequired ? 'untried' : verdict,
    );
  // A receipt's answer has not moved the position.
  if (await isBehind(db, author.sessionId, number)) await pass(storage, author, number);
  return withNote(author, change.key, 'applied');
}
