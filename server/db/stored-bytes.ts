// Each account's images, notices and chat messages count towards one cap. Whatever adds or removes one says so here.
// The files of records count in the same way, towards a cap of their own.
import type { Wording } from '#contract/language';
import { limits } from '#contract/limits';
import { ruleBroken } from '../refusal';
import type { Tx } from './transaction';

const gigabytes = limits.storedBytes / 1e9;

/** A cap on what each account stores of some things. */
export interface Allowance {
  /** Under which an account's sum is kept. */
  keyOf: (userId: string) => string;
  bytes: number;
  noRoom: Wording;
}

const general: Allowance = {
  keyOf: (userId) => userId,
  bytes: limits.storedBytes,
  noRoom: {
    en: `An account may store at most ${gigabytes} GB of images, notices and chat messages, and there is no room for this. Delete some of its notices or messages; images that nothing uses go a week later`,
    zh: `每个账号最多可存储 ${gigabytes} GB 的图片、通知和聊天消息，剩余空间不足。请删除该账号的部分通知或消息，不再使用的图片将在一周后清理`,
  },
};

const count = ({ db, defer }: Tx, userId: string, bytes: number) =>
  defer(
    db
      .insertInto('storedBytes')
      .values({ userId, bytes })
      .onConflict((conflict) =>
        conflict.column('userId').doUpdateSet((row) => ({ bytes: row('storedBytes.bytes', '+', bytes) })),
      ),
  );

/**
 * Counts that many more bytes as the user's, or refuses. A record that shrinks gives a negative number, and always passes.
 * It takes no lock, so the few writes that run at one moment can together pass the cap by their own size.
 */
export async function takeRoom(tx: Tx, userId: string, bytes: number, allowance = general) {
  const key = allowance.keyOf(userId);
  if (bytes > 0) {
    const held = await tx.db
      .selectFrom('storedBytes')
      .select('bytes')
      .where('userId', '=', key)
      .executeTakeFirst();
    if ((held?.bytes ?? 0) + bytes > allowance.bytes) throw ruleBroken(allowance.noRoom);
  }
  count(tx, key, bytes);
}

export function freeRoom(tx: Tx, removed: readonly { userId: string; bytes: number }[], allowance = general) {
  const sums = new Map<string, number>();
  for (const { userId, bytes } of removed) sums.set(userId, (sums.get(userId) ?? 0) + bytes);
  // In one order, so that two writes never each hold a row that the other waits for.
  for (const userId of [...sums.keys()].toSorted())
    count(tx, allowance.keyOf(userId), -(sums.get(userId) ?? 0));
}
