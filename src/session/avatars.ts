import { imageIdOf } from '#contract/images';
import type { User } from '#contract/users';
import { device } from '@/offline/device';
import { coalesce } from '@/offline/job';
import { keepImages } from './images';

/** Any other is kept once it has been shown. */
const fetchedAhead = 300;

/** Fetches these people's avatars, so that a page never opened shows them offline. */
export function keepAvatars(people: readonly { avatar: string }[], signal: AbortSignal) {
  const ids = new Set(people.flatMap(({ avatar }) => imageIdOf(avatar) ?? []));
  return keepImages([...ids].slice(0, fetchedAhead), signal);
}

/** Does so for the device's copy of the users, whenever that changes. */
export function keepUserAvatars(signal: AbortSignal) {
  const fetchMissing = coalesce(() =>
    keepAvatars((device.getState().snapshots.users?.rows ?? []) as readonly User[], signal),
  );
  const unsubscribe = device.subscribe((now, before) => {
    if (now.snapshots.users?.rows !== before.snapshots.users?.rows) void fetchMissing();
  });
  signal.addEventListener('abort', unsubscribe);
}
