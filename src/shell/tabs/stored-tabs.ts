import * as z from 'zod/mini';
import { credentials } from '@/api/client';
import { own } from '@/api/own-storage';
import type { OpenTab } from './tab-list';

// Session storage belongs to one browser tab, and outlives its reload.
const key = 'tabs';

const stored = z.object({
  signInId: z.string(),
  places: z.array(z.object({ path: z.string(), search: z.record(z.string(), z.string()) })),
});

const signInId = () => credentials.signIn.getState().signInId;

// Their queries hold what the user searched for, and a session can end before the tabs are on screen.
// An unlock is no such end: it goes from nobody to the session that stored them.
credentials.signIn.subscribe((now, before) => {
  if (before.signInId && now.signInId !== before.signInId) own.tab.removeItem(key);
});

export function restoreTabs(): OpenTab[] {
  try {
    const found = stored.parse(JSON.parse(own.tab.getItem(key) ?? ''));
    return found.signInId === signInId()
      ? found.places.map((place) => ({ ...place, mount: 0, restored: true }))
      : [];
  } catch {
    return [];
  }
}

/** Returns the way to forget them. */
export function storeTabs(open: readonly OpenTab[]) {
  const places = open.map(({ path, search }) => ({ path, search }));
  own.tab.setItem(key, JSON.stringify({ signInId: signInId(), places }));
  return () => own.tab.removeItem(key);
}
