import { userApi } from '#contract/users';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { serverHas, takesBody } from '@/api/features';

/** How this server treats its users' passwords. */
export const passwordRules = () => ({
  /** A new user has none, and must change the one that they are given. */
  areIssued: serverHas('first-password'),
  /** Only holders of ROOT have one. */
  areOff: serverHas('passwords-off'),
  /** Whoever can change a user's email address can set their password. */
  areRecoveredByEmail: serverHas('password-recovery'),
});

/** Other servers expect it in the query. */
export function setPassword(userId: string, password: string, options: ActionOptions) {
  const where = takesBody(userApi.resetPassword) ? { body: { password } } : { query: { password } };
  return call(userApi.resetPassword, { params: { id: userId }, ...where }, options);
}
