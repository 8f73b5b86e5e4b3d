import { randomUUID } from 'node:crypto';
import { recoveryApi } from '#contract/recovery';
import type { Background } from '../../background';
import type { Db } from '../../db/schema';
import { open } from '../../http/route';
import { atMostOnce } from '../../http/writes/receipts';
import { type Passwords, refuseWeakPassword } from '../../identity/passwords';
import { endSessionsOf } from '../../identity/sessions';
import { mayUsePassword, type SignInPolicy } from '../../identity/sign-in-policy';
import { accountKey, accountLock } from '../../identity/throttle';
import type { Channels } from '../codes/channels';
import { channelFor, codeMessage, undelivered } from '../codes/delivery';
import { checkCode, type Claim, issueCode, spendCode, withdrawCode } from '../codes/sent-codes';
import { userNamed } from '../users/by-username';
import { emailHeldUntil } from '../users/held-email';
import { setPassword } from '../users/store';

// Every name gets a code, with the same waits and tries, so that no answer tells which accounts exist.
// The one difference, the mail itself, comes after the answer.

async function claimOf({ db, now }: { db: Db; now: number }, policy: SignInPolicy, username: string) {
  const found = await userNamed(db, username);
  const named = (await mayUsePassword(db, policy, found?.id)) ? found : undefined;
  const isReachable = named?.status === 1 && named.email && !(await emailHeldUntil(db, now, named));
  const user = isReachable ? named : undefined;
  // A code dies with the address that it went to. One that went nowhere matches nothing.
  const contact = user ? `${user.id} ${user.email}` : randomUUID();
  return { user, claim: { account: accountKey(username), purpose: 'PASSWORD', contact } satisfies Claim };
}

export const recoveryRoutes = (
  passwords: Passwords,
  channels: Channels,
  background: Background,
  policy: SignInPolicy,
) => [
  open(recoveryApi.forgot, async ({ db, now, body, language, sessionWrite }) => {
    const channel = channelFor(channels, 'EMAIL');
    const { user, claim } = await claimOf({ db, now }, policy, body.username);
    const lock = accountLock(claim.account);
    const code = await sessionWrite(lock, (tx) => issueCode(tx, claim));

    // A mail server that is down is down for every name, so that much can be told.
    const outage = await channel.check?.().then(() => undefined, undelivered);
    if (outage) {
      await sessionWrite(lock, async (tx) => {
        await withdrawCode(tx.db, claim);
        tx.audit({ recordId: null, user, refusal: outage });
      });
      throw outage;
    }

    background(async () => {
      const message =
        user &&
        (await codeMessage(db, { to: user.email, code, username: user.username }, 'PASSWORD', language));
      const refusal = message && (await channel.send(message).then(() => undefined, undelivered));
      const entry = { recordId: user?.id ?? null, user, ...(refusal && { refusal }) };
      await sessionWrite(lock, (tx) => Promise.resolve(tx.audit(entry)));
    });
    return null;
  }),

  open(recoveryApi.reset, async ({ db, now, body, sessionWrite, receiptOf }) => {
    await refuseWeakPassword(db, 'newPassword', body.newPassword);
    const hash = await passwords.hash(body.newPassword);
    // A name that is nobody's takes the same steps, and so as long.
    const receipt = receiptOf((await claimOf({ db, now }, policy, body.username)).user?.id ?? '');

    return atMostOnce<null>(db, receipt, async (keep) => {
      const wrong = await sessionWrite(accountLock(accountKey(body.username)), async (tx) => {
        const { user, claim } = await claimOf(tx, policy, body.username);
        const refusal = await checkCode(tx, claim, body.code);
        tx.audit({ recordId: user?.id ?? null, user, ...(refusal && { refusal }) });
        if (refusal || !user) return refusal;
        // Whoever it signs out must not be in the middle of a write.
        tx.runAlone();
        await spendCode(tx, claim);
        await setPassword(tx, user.id, hash, { mustChange: false });
        await endSessionsOf(tx, user.id);
        keep(tx, null);
        return undefined;
      });
      if (wrong) throw wrong;
      return null;
    });
  }),
];
