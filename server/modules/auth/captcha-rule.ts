import { type Attempt, failuresAround } from '../../identity/throttle';
import { setting } from '../../settings';
import { peopleAt } from './addresses';
import type { PasswordTries } from './failed-passwords';

const failuresBeforeCaptcha = 3;
/** A crowd earns one more failure for this many people in it, so a guesser earns none with an account of their own. */
const peoplePerFailure = 5;
const mostFailures = 100;

const allowedAmong = (people: number) =>
  Math.min(failuresBeforeCaptcha + Math.floor(people / peoplePerFailure), mostFailures);

/**
 * Whether a sign-in must come with a captcha. Before anything is typed only the address is known; with a password
 * come its earlier `tries`. A name that is nobody's counts like any other, so the answer tells nothing of who exists.
 */
export async function isCaptchaRequired(
  { db, now, address, account = '' }: Omit<Attempt, 'account'> & { account?: string },
  tries?: PasswordTries,
) {
  const mode = await setting(db, 'auth.captcha');
  if (mode !== 'adaptive') return mode === 'always';

  const pairs = await failuresAround({ db, now, address, account });
  const total = (some: typeof pairs) => some.reduce((sum, pair) => sum + pair.failures, 0);
  const fromAddress = pairs.filter((pair) => pair.address === address);
  const withPassword = fromAddress.filter((pair) => tries?.wrongAt.has(pair.account));

  if (total(pairs.filter((pair) => pair.account === account)) >= failuresBeforeCaptcha) return true;
  if (withPassword.length >= allowedAmong(tries?.rightAt.size ?? 0)) return true;
  if (total(fromAddress) < failuresBeforeCaptcha) return false;
  return total(fromAddress) >= allowedAmong(await peopleAt(db, now, address));
}
