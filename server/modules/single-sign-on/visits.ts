import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { ComingBack, Freshness } from '#contract/single-sign-on';
import { second } from '../../clock';
import type { Db } from '../../db/schema';
import { derived, findVisit } from '../../identity/provider-visits';
import { type Person, personIn } from './person';
import type { Claims, Provider } from './provider';
import { providerAway, refused, visitIsOver } from './refusals';
import type { SingleSignOnSettings } from './settings';

export interface SingleSignOn {
  settings: SingleSignOnSettings;
  provider: Provider;
}

interface Moment {
  db: Db;
  now: number;
}

/** How far the provider's clock may be behind. Short, since a colleague may have signed in there a minute ago. */
const providerSlackMs = 15 * second;

/** Longer than the provider's answers may take together. After that, the node that asked has died. */
const redeemingMs = 25 * second;
const twinWaitMs = 10 * second;
const pollMs = 100;

export async function beginVisit({ db, now }: Moment, { provider }: SingleSignOn, freshness: Freshness) {
  const secret = randomBytes(32).toString('base64url');
  const url = await provider.authorizationUrl(secret, freshness);
  await db
    .insertInto('providerVisits')
    .values({ id: derived(secret, 'id'), startedAt: now, mustBeFresh: freshness === 'required' ? 1 : 0 })
    .execute();
  return { url, secret };
}

export const changeVisit = (db: Db, secret: string) =>
  db.updateTable('providerVisits').where('id', '=', derived(secret, 'id'));

function refuseEarlierSignIn({ auth_time: seconds }: Claims, startedAt: number, label: string) {
  if (typeof seconds === 'number' && seconds * second >= startedAt - providerSlackMs) return;
  throw refused(
    `${label} did not confirm that you signed in just now, so it may still know someone else. Try again, or ask an administrator`,
    `${label} 未确认你刚刚完成登录，其中保留的可能是他人的登录状态。请重试，或联系管理员`,
  );
}

/** False if another request is spending the visit's code, or has. A provider takes a second use for theft. */
async function takeTurn({ db, now }: Moment, secret: string) {
  const { numUpdatedRows } = await changeVisit(db, secret)
    .set({ redeemingSince: now })
    .where('person', 'is', null)
    .where((visit) => visit('redeemingSince', 'is', null).or('redeemingSince', '<', now - redeemingMs))
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** Who the provider says has come back from a visit. It is asked once, and a repeat on any node gets that answer. */
export async function redeemVisit(moment: Moment, sso: SingleSignOn, { secret, answer }: ComingBack) {
  const { db, now } = moment;
  const { label, newcomers } = sso.settings;
  if (new URLSearchParams(answer).get('state') !== derived(secret, 'state')) throw visitIsOver();

  for (let waitedMs = 0; waitedMs < twinWaitMs; waitedMs += pollMs) {
    const visit = await findVisit(db, now, secret);
    if (!visit) throw visitIsOver();
    if (visit.person) return { visit, person: JSON.parse(visit.person) as Person };
    if (!(await takeTurn(moment, secret))) {
      await setTimeout(pollMs);
      continue;
    }

    let person: Person | undefined;
    try {
      const claims = await sso.provider.claimsIn(secret, answer);
      if (visit.mustBeFresh) refuseEarlierSignIn(claims, visit.startedAt, label);
      person = personIn(claims, newcomers);
      return { visit, person };
    } finally {
      const outcome = person ? { person: JSON.stringify(person) } : { redeemingSince: null };
      await changeVisit(db, secret).set(outcome).execute();
    }
  }
  throw providerAway(label, true);
}
