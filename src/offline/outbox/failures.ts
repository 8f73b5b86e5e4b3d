import { codes, type InBin } from '#contract/codes';
import { ApiError, isBusy, isTransient, mustWait, SessionEnded, Unreachable } from '@/api/errors';
import type { Parking } from './entry';
import type { Hold } from './outbox';

// What a failed request means for the change or the file that it carried.

/** After so many server faults in a row, a change or a file is set aside so that the others can go. */
export const faultsToPark = 5;

export type Obstacle = 'diskFull' | 'databaseAway' | Hold['reason'];

const obstacles: Record<string, Obstacle> = {
  [codes.diskFull]: 'diskFull',
  [codes.unavailable]: 'databaseAway',
};

/** Why the server can save nothing for now, if its answer says so. */
export const obstacleOf = (error: ApiError) =>
  mustWait(error) ? (isBusy(error) ? 'busy' : 'overLimit') : obstacles[error.code];

/** What to keep of a refusal with its entry, for the author to decide on. */
export function parkingFor(refusal: ApiError): Parking {
  const { conflict, status, message, fields } = refusal;
  return conflict?.conflicts
    ? { kind: 'conflict', ...conflict }
    : {
        kind: 'refused',
        status,
        message,
        fields,
        ...((refusal.data as Partial<InBin> | null)?.binned && { binned: true }),
      };
}

/** Nothing can be sent until the user has signed in again, or set up their account. */
export const needsOwner = (error: unknown) =>
  error instanceof SessionEnded || (error instanceof ApiError && error.code === codes.passwordChangeRequired);

/** A "no" to this very request, which sending it again would not change. */
export const isFinal = (error: unknown) =>
  error instanceof ApiError && !isTransient(error) && !needsOwner(error);

/** The server has failed on the request, through a fault of its own. */
export const isFault = (error: unknown) => error instanceof ApiError && error.status === 500;

/** Whether a request that failed so has certainly changed nothing. */
export const wasTurnedAway = (error: unknown) =>
  error instanceof SessionEnded
    ? !(error.cause instanceof Unreachable)
    : error instanceof ApiError && error.status < 500;
