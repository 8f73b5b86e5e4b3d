import type { Origin } from '../db/log/audit';
import type { Db } from '../db/schema';
import { invalidField } from '../refusal';
import type { Actor } from './actor';
import type { Passwords } from './passwords';
import { findVisit } from './provider-visits';
import { accountKey, throttled } from './throttle';

/**
 * Has a signed-in user show their password again. A wrong one counts as it would at sign-in. In its place they may
 * bring the secret of a visit to the single sign-on provider that this session has confirmed.
 */
export async function confirmPassword(
  { db, now, origin, actor }: { db: Db; now: number; origin: Origin; actor: Actor },
  passwords: Passwords,
  typed: string,
  field = 'password',
) {
  if ((await findVisit(db, now, typed))?.confirmedSessionId === actor.sessionId) return;
  const stored = await db
    .selectFrom('users')
    .select('passwordHash')
    .where('id', '=', actor.id)
    .executeTakeFirst();
  const attempt = { db, now, account: accountKey(actor.username), address: origin.address };
  if (await throttled(attempt, () => passwords.verify(stored?.passwordHash, typed))) return;
  throw invalidField(field, { en: 'This is not your current password', zh: '当前密码不正确' });
}
