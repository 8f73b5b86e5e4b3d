import { codes } from '#contract/codes';
import type { Parsed } from '#contract/endpoint';
import type { singleSignOnApi } from '#contract/single-sign-on';
import type { Tx } from '../../db/transaction';
import { ServerBusy } from '../../db/write-queue';
import type { PublicCall } from '../../http/route';
import { findVisit } from '../../identity/provider-visits';
import { endSessionsOf, isUnclaimed } from '../../identity/sessions';
import { holdsRoot } from '../../identity/sign-in-policy';
import { accountKey, accountLock } from '../../identity/throttle';
import { Refusal } from '../../refusal';
import { admit, disabled, otpRequired } from '../auth/admit';
import { checkSecondFactor } from '../two-factor/check';
import { firstMatch, link, linkedUserId, rootNeedsPassword } from './identities';
import { accountDeleted, addNewcomer } from './newcomers';
import type { Person } from './person';
import { refused, visitIsOver } from './refusals';
import type { SingleSignOnSettings } from './settings';
import { changeVisit, redeemVisit, type SingleSignOn } from './visits';

type FinishCall = PublicCall & Parsed<typeof singleSignOnApi.finish>;

/** Locks a user's row as a sign-in by password does: a disabling either shows here, or waits and ends this session. */
async function lockUser({ db, lock }: Tx, id: string) {
  const named = await db.selectFrom('users').select('username').where('id', '=', id).executeTakeFirst();
  if (!named) return undefined;
  await lock(accountLock(accountKey(named.username)));
  return db
    .updateTable('users')
    .set((row) => ({ status: row.ref('status') }))
    .where('id', '=', id)
    .returning(['id', 'username', 'nickname', 'status', 'twoFactor', 'mustChangePassword', 'passwordState'])
    .executeTakeFirst();
}

type User = NonNullable<Awaited<ReturnType<typeof lockUser>>>;

/** The account of a person: the one that they are linked to, or has their address, or is made for them now. */
async function accountOf(tx: Tx, { issuer, label, newcomers }: SingleSignOnSettings, person: Person) {
  const linkedId = await linkedUserId(tx.db, issuer, person.subject);
  const linked = linkedId && (await lockUser(tx, linkedId));
  if (linked) return { user: linked, isLinked: true };

  tx.runAlone();
  if (!person.email) {
    throw refused(
      `${label} has no verified email address for you, so your account cannot be found. Ask an administrator`,
      `${label} 没有提供你已验证的邮箱，无法找到你的账号，请联系管理员`,
    );
  }
  const matchId = await firstMatch(tx, issuer, person);
  if (!matchId && linkedId) throw accountDeleted();
  const id = matchId ?? (newcomers && (await addNewcomer(tx, newcomers, person)));
  const user = id && (await lockUser(tx, id));
  if (user) return { user, isLinked: false };
  throw refused(
    `No account here has the address ${person.email}. Ask an administrator to add you`,
    `没有邮箱为 ${person.email} 的账号，请联系管理员添加`,
  );
}

/** Makes the provider the one way in for a user without a password of their own. */
async function doWithoutPassword(tx: Tx, user: User) {
  tx.runAlone();
  await tx.db
    .updateTable('users')
    .set({ passwordHash: null, passwordState: 'provider', mustChangePassword: 0 })
    .where('id', '=', user.id)
    .execute();
  tx.stamp('users', [user.id]);
  if (!user.mustChangePassword) return;
  // They may never have been told their temporary password, and whoever set it must not keep a way in.
  tx.audit({ resource: 'users', recordId: user.id, action: 'end temporary password', user });
  await endSessionsOf(tx, user.id);
}

/** Starts the session of whoever has come back from the provider. A refusal is logged, unless only a code is missing. */
export async function finishSignIn(call: FinishCall, sso: SingleSignOn) {
  const { secret, otp } = call.body;
  const { issuer } = sso.settings;
  let user: User | undefined;

  async function start(tx: Tx, person: Person) {
    const visit = await findVisit(tx.db, tx.now, secret);
    if (!visit || visit.confirmedSessionId) throw visitIsOver();
    if (visit.startedSessionId) {
      const started = { sessionId: visit.startedSessionId, generation: 1 };
      if (await isUnclaimed(tx.db, started, tx.now)) return started;
      throw visitIsOver();
    }

    const account = await accountOf(tx, sso.settings, person);
    ({ user } = account);
    if (await holdsRoot(tx.db, user.id)) throw rootNeedsPassword();
    if (user.status === 0) throw disabled();
    if (user.twoFactor) {
      if (!otp) throw otpRequired();
      // Returned, since throwing would undo the count of wrong codes.
      const wrong = await checkSecondFactor(tx, user, otp);
      if (wrong) return wrong;
    }

    if (user.mustChangePassword || user.passwordState === 'none') await doWithoutPassword(tx, user);
    if (!account.isLinked) {
      await link(tx, issuer, person.subject, user.id);
      tx.audit({ resource: 'users', recordId: user.id, action: 'link identity', user });
    }
    const session = admit(tx, user, call.origin);
    await changeVisit(tx.db, secret).set({ startedSessionId: session.sessionId }).execute();
    return session;
  }

  try {
    const { person } = await redeemVisit(call, sso, call.body);
    const outcome = await call.sessionWrite(`identity ${person.subject}`, (tx) => start(tx, person));
    if (outcome instanceof Refusal) throw outcome;
    return outcome;
  } catch (error) {
    if (error instanceof Refusal && !(error instanceof ServerBusy) && error.code !== codes.otpRequired) {
      await call.sessionWrite(`identity at ${call.origin.address}`, (tx) =>
        Promise.resolve(tx.audit({ recordId: null, user, refusal: error })),
      );
    }
    throw error;
  }
}
