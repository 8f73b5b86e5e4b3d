import { imageIdOf, imageUrl } from '#contract/images';
import { useSession } from '@/session/session';
import { keepImagesOf, wantImages } from './keep-images';

/** Any other is kept once it has been shown. */
const fetchedAhead = 300;

type People = readonly { avatar?: string | null | undefined }[];

const avatarsOf = (people: People) =>
  [...new Set(people.flatMap(({ avatar }) => imageIdOf(avatar ?? '') ?? []))].slice(0, fetchedAhead);

const mayHaveAny = (text: string) => text.includes(imageUrl(''));

/** Keeps the avatars of the senders of the messages on the device, so that a page never opened shows them offline. */
export function keepAvatars(senders: People, signal: AbortSignal) {
  if (!signal.aborted) wantImages('senders', avatarsOf(senders));
}

/** Does so for the signed-in user and the device's copy of the users, whenever they change. */
export function keepUserAvatars(signal: AbortSignal) {
  const keepMine = () => wantImages('account', avatarsOf([useSession.getState().me]));
  keepMine();
  signal.addEventListener('abort', useSession.subscribe(keepMine));
  keepImagesOf(
    'users',
    { imagesOf: (user) => avatarsOf([user]), mostRows: fetchedAhead, mayHaveAny },
    signal,
  );
}
