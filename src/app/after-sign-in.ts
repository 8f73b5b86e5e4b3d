import { own, removeStartingWith } from '@/api/own-storage';

/** The page that a sign-in was on its way to. Another origin, or the sign-in page itself, means the dashboard. */
export function afterSignIn(redirect: string | undefined) {
  return redirect && /^\/(?![/\\]|(redirect\/)*login\b)/.test(redirect) ? redirect : '/';
}

// In local storage, since the address of the sign-in page may be opened again in a tab that knows nothing else.
const leftByPrefix = 'left_by:';

/** Without the query, which holds what the user searched for, and must not outlast their session. */
const keyOf = (page: string) => leftByPrefix + page.replace(/\?.*/s, '');

/** Notes, until the next sign-in, the page on which a user's session ended. */
export const noteLeftPage = (page: string, userId: string) => own.local.setItem(keyOf(page), userId);

export const whoLeft = (page = '') => own.local.getItem(keyOf(page)) ?? undefined;

export function forgetLeftPages() {
  removeStartingWith(leftByPrefix);
}

let owner: string | undefined;

/** Notes that the page which the next sign-in opens is where this user's session ended. */
export const reservePageFor = (userId: string | undefined) => void (owner = userId);

/** Whether the page that this user has signed in to is where somebody else left off. It is asked once. */
export function isAnothersPage(userId: string) {
  const isAnothers = owner !== undefined && owner !== userId;
  owner = undefined;
  return isAnothers;
}
