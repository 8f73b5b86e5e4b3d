import type { UseStore } from 'idb-keyval';
import { v7 as uuid } from 'uuid';
import { createStore } from 'zustand/vanilla';
import type { Tokens } from '#contract/auth';
import { announce, onAnnouncement } from './channel';
import { own } from './own-storage';
import { createVault, type Credentials } from './vault';

export type EndReason = 'signed-out' | 'expired' | 'failed';

/** Who is signed in, as this tab last saw it. */
export interface SignIn {
  signInId: string | null;
  endReason: EndReason | null;
}

function read(): Credentials | undefined {
  const accessToken = own.local.getItem('access_token');
  if (!accessToken) return undefined;
  return {
    accessToken,
    refreshToken: own.local.getItem('refresh_token') ?? '',
    signInId: own.local.getItem('sign_in_id') ?? 'unnamed',
    renewals: Number(own.local.getItem('token_renewals')) || 0,
    userId: own.local.getItem('user_id') ?? undefined,
    signOutToken: own.local.getItem('sign_out_token') ?? undefined,
  };
}

// Other tabs see each key change by itself, so the access token is the last in and the first out.
function write(credentials: Credentials | undefined) {
  if (!credentials) own.local.removeItem('access_token');
  const values = {
    sign_in_id: credentials?.signInId,
    user_id: credentials?.userId,
    sign_out_token: credentials?.signOutToken,
    refresh_token: credentials?.refreshToken,
    access_token: credentials?.accessToken,
    token_renewals: credentials?.renewals.toString(),
  };
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) own.local.removeItem(name);
    else own.local.setItem(name, value);
  }
}

const readSignIn = (): SignIn => ({
  signInId: read()?.signInId ?? null,
  endReason: own.local.getItem('end_reason') as EndReason | null,
});

/** A page's tokens: in local storage, copied to the vault. A failing vault never stops a page. */
export function createPageCredentials(store: UseStore) {
  const vault = createVault(store, () => own.tokens);
  const signIn = createStore(readSignIn);
  const notice = () => signIn.setState(readSignIn());

  function keepIfNewer(next: Credentials) {
    const mine = read();
    if (mine?.signInId === next.signInId && mine.renewals < next.renewals)
      write({ ...next, userId: mine.userId });
  }

  async function latest() {
    const mine = read();
    const shared = mine && (await vault.adopt(mine).catch(() => mine));
    if (!shared) return undefined;
    keepIfNewer(shared);
    return read();
  }

  async function end(reason: EndReason) {
    const ending = read();
    if (!ending) return;
    own.local.setItem('end_reason', reason);
    write(undefined);
    notice();
    await vault.end(ending.signInId).catch(() => undefined);
    announce('credentials');
  }

  // Local storage reaches another tab a moment after the message may, hence both.
  addEventListener('storage', notice);
  onAnnouncement('credentials', () => {
    notice();
    void latest();
  });

  return {
    signIn,
    current: read,
    latest,
    end,

    begin({
      accessToken,
      refreshToken,
      signOutToken,
    }: Pick<Tokens, 'accessToken' | 'refreshToken' | 'signOutToken'>) {
      write({ signInId: uuid(), renewals: 0, accessToken, refreshToken, signOutToken });
      notice();
      announce('credentials');
    },

    /** Records whose tokens these are, so that queued changes go out under their owner's name only. */
    async identify(signInId: string, userId: string) {
      const mine = read();
      if (mine?.signInId !== signInId) return;
      own.local.setItem('user_id', userId);
      // This also mends a copy that the worker has lost, which a start need not wait for.
      const copied = latest();
      if (mine.userId !== userId) await copied;
    },

    async advance(next: Credentials) {
      keepIfNewer(next);
      await vault.advance(next).catch(() => undefined);
      announce('credentials');
    },

    async expire(refused: Credentials) {
      if (read()?.signInId === refused.signInId) await end('expired');
    },
  };
}
