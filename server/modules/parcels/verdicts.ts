import type { Delivery } from '#contract/parcels';
import { type Note, sealNote } from '#contract/sealing';
import type { Author } from './unseal';

const defaultRetrySeconds = 5;

/** For a parcel that did not open, or whose key has ended: there is nobody to seal a note for. */
export const unopened: Delivery = { verdict: 'needs-author' };

export const outOfTurn: Delivery = { verdict: 'later' };

export const tryAgain = (retryAfter = defaultRetrySeconds): Delivery => ({ verdict: 'later', retryAfter });

/** Such an answer is about the server, and says nothing of the parcel. */
export const isPassing = (status: number) => status === 429 || status >= 500;

export const withNote = async ({ key }: Author, about: string, outcome: Note['outcome']) =>
  ({
    verdict: outcome === 'applied' || outcome === 'received' ? 'done' : 'needs-author',
    note: await sealNote(key, { about, outcome }),
  }) satisfies Delivery;
