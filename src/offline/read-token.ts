import type { KeyvalStore } from './device-database';

/** The sign-in, and the rights, for which the device holds what it has read. */
export interface StoreOwner {
  signInId: string;
  rightsVersion: string | undefined;
  /** The user's permissions and scopes, to tell a gain of rights from a loss. Release 2.0.0 stored none. */
  grants?: readonly string[] | undefined;
  /** Made anew whenever the sign-in or the rights change. */
  epoch: string;
}

/**
 * Taken before a request to the server, and shown when its answer is stored. If the epoch has changed in between,
 * the answer is of a user or of rights that have gone, and is not stored.
 */
export interface ReadToken {
  /** Absent while the device holds reads for nobody. */
  epoch: string | undefined;
  /** How many of this device's changes the server had confirmed. The answer holds those; later ones are laid over it. */
  seen: number;
}

export const confirmationsKey = 'confirmations';
/** The name under which release 2.0.0 stores it too. */
export const ownerKey = 'tenancy';

export const ownerIn = async (keyval: KeyvalStore) => (await keyval.get(ownerKey)) as StoreOwner | undefined;

export async function readTokenIn(keyval: KeyvalStore): Promise<ReadToken> {
  const [seen = 0, owner] = await Promise.all([keyval.get(confirmationsKey), ownerIn(keyval)]);
  return { epoch: owner?.epoch, seen: seen as number };
}

export const isValid = async (token: ReadToken, keyval: KeyvalStore) =>
  token.epoch !== undefined && token.epoch === (await ownerIn(keyval))?.epoch;
