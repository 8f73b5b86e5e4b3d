import type { Tokens } from '#contract/auth';
import type { Input } from '#contract/endpoint';
import { call, credentials, transport } from '@/api/client';
import { earlyCalls } from '@/api/early-calls';
import { isTransient } from '@/api/errors';
import { toRequest } from '@/api/request';
import type { SendOptions } from '@/api/transport';

export function beginSession(tokens: Tokens) {
  credentials.begin(tokens);
  void finishSignOuts();
}

export async function signIn(body: Input<typeof earlyCalls.login>['body'], options?: SendOptions) {
  beginSession(await call(earlyCalls.login, { body }, options));
}

/** Tokens that can only end a session, kept until the server has heard of the sign-out. */
const pendingKey = 'pending_sign_outs';
const pending = () => localStorage.getItem(pendingKey)?.split(' ') ?? [];

function setPending(tokens: string[]) {
  if (tokens.length > 0) localStorage.setItem(pendingKey, tokens.join(' '));
  else localStorage.removeItem(pendingKey);
}

async function tellServer(signOutToken: string | undefined, token?: string) {
  const request = toRequest(earlyCalls.logout, signOutToken ? { body: { signOutToken } } : {});
  const heard = await transport(request, { token }).then(
    () => true,
    (error: unknown) => !isTransient(error),
  );
  if (heard) setPending(pending().filter((other) => other !== signOutToken));
}

/** Signs out of every tab at once, and tells the server now or at the next contact. */
export async function signOut() {
  const ending = credentials.current();
  if (!ending) return;
  const ended = credentials.end('signed-out');
  // Before any wait, since the page may be about to end.
  if (ending.signOutToken) setPending([...pending(), ending.signOutToken]);
  await ended;
  await tellServer(ending.signOutToken, ending.accessToken);
}

export const finishSignOuts = () => Promise.all(pending().map((signOutToken) => tellServer(signOutToken)));
