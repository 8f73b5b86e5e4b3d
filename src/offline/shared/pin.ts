import { type Bytes, decrypt, encrypt, randomBytes } from '#contract/cipher';
import type { Person, PinnedKey } from './shared-database';

export const pinDigits = { least: 6, most: 20 };

/** After so many wrong PINs in a row, only the password opens a person's data. */
export const mostFailures = 10;

/** OWASP's figure for PBKDF2 with SHA-256. Each key stores its own, so this can be raised. */
export const pinIterations = 600_000;

/** Shapes on a keypad, and lucky numbers, that no rule below catches. */
const popular = new Set(
  `147258 258369 147852 159753 159357 123654 789456 741852 963852 852456 456123 102030 147369 135790
   5201314 1314520 520131 131420 147258369 789456123 741852963`.split(/\s+/),
);

/** Whether each digit is the last plus one step, or two, up or down: 123456, 890123, 975319. */
function isRun(digits: string) {
  const steps = Array.from(digits.slice(1), (digit, at) => (Number(digit) - Number(digits[at]) + 10) % 10);
  return steps.every((step) => step === steps[0]) && [0, 1, 2, 8, 9].includes(steps[0] ?? 0);
}

const isObvious = (pin: string) =>
  popular.has(pin) ||
  new Set(pin).size <= 2 ||
  /^(\d+)\1+$/.test(pin) ||
  pin === Array.from(pin).toReversed().join('') ||
  // Also with each digit doubled, as in 112233, or with one odd digit at the end.
  [pin, pin.replaceAll(/(\d)\1+/g, '$1'), pin.slice(0, -1)].some(isRun);

/** Why a new PIN is refused, if it is. `username` may be a staff number, which colleagues know. */
export function pinProblem(pin: string, username: string) {
  if (!/^\d*$/.test(pin) || pin.length < pinDigits.least || pin.length > pinDigits.most) return 'length';
  return isObvious(pin) || username.includes(pin) ? 'obvious' : undefined;
}

async function keyFrom(pin: string, { salt, iterations }: Pick<PinnedKey, 'salt' | 'iterations'>) {
  const digits = await crypto.subtle.importKey('raw', new TextEncoder().encode(pin), 'PBKDF2', false, [
    'deriveKey',
  ]);
  return crypto.subtle.deriveKey(
    { name: 'PBKDF2', hash: 'SHA-256', salt, iterations },
    digits,
    { name: 'AES-GCM', length: 256 },
    false,
    ['encrypt', 'decrypt'],
  );
}

export async function wrapWithPin(
  pin: string,
  userId: string,
  dataKey: Bytes,
  iterations = pinIterations,
): Promise<PinnedKey> {
  const derivation = { salt: randomBytes(16), iterations, digits: pin.length };
  return {
    ...derivation,
    encrypted: await encrypt(await keyFrom(pin, derivation), `pin ${userId}`, dataKey),
  };
}

/** Nothing if the PIN is wrong. */
export async function unwrapWithPin(pin: string, userId: string, pinned: PinnedKey) {
  const key = await keyFrom(pin, pinned);
  return (await decrypt(key, `pin ${userId}`, pinned.encrypted).catch(() => undefined)) as Bytes | undefined;
}

/**
 * How long a person must still wait for their next try: 5 s after the third wrong PIN, doubling with each. A clock that
 * is set back ends the wait, as one set forward does. The count of tries is what holds.
 */
export function waitLeftMs({ failures, failedAt }: Pick<Person, 'failures' | 'failedAt'>, now = Date.now()) {
  if (failures < 3 || now < failedAt) return 0;
  return Math.max(failedAt + 5000 * 2 ** (failures - 3) - now, 0);
}
