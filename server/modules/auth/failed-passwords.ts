import { createHmac, randomBytes } from 'node:crypto';
import { canonical } from '../../identity/passwords';
import { type Attempt, failureMemoryMs } from '../../identity/throttle';

const passwordsMax = 10_000;

/** The accounts at which one password has been tried from one address, from its first failure on. */
export interface PasswordTries {
  wrongAt: Set<string>;
  rightAt: Set<string>;
}

export type FailedPasswords = ReturnType<typeof failedPasswords>;

/**
 * Notices one password being tried at many accounts. Beside a mistyped username stands a real password, so nothing
 * is stored: the digests stay in this node's memory, under a key that ends with the process.
 */
export function failedPasswords() {
  const key = randomBytes(32);
  /** In the order of their last failures. */
  const failed = new Map<string, PasswordTries & { forgetAt: number }>();

  const digestOf = ({ address }: Attempt, password: string) =>
    createHmac('sha256', key)
      .update(`${address}\n${canonical(password)}`)
      .digest('base64url');

  function triesOf(attempt: Attempt, password: string): PasswordTries | undefined {
    for (const [digest, { forgetAt }] of failed) {
      if (forgetAt > performance.now() && failed.size <= passwordsMax) break;
      failed.delete(digest);
    }
    return failed.get(digestOf(attempt, password));
  }

  function note(attempt: Attempt, password: string, isRight: boolean) {
    const earlier = triesOf(attempt, password);
    if (isRight) return void earlier?.rightAt.add(attempt.account);

    const { wrongAt = new Set<string>(), rightAt = new Set<string>() } = earlier ?? {};
    const digest = digestOf(attempt, password);
    wrongAt.add(attempt.account);
    failed.delete(digest);
    failed.set(digest, { wrongAt, rightAt, forgetAt: performance.now() + failureMemoryMs });
  }

  return { triesOf, note };
}
