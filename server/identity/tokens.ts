import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { unpackSecret } from '../db/stored-secrets';
import type { Storage } from '../db/transaction';

/** The kind is signed too, so no token can stand in for one of another kind. */
type Kind = 'access' | 'refresh' | 'sign-out' | 'carried' | 'sharing';

/** A `carried` token has a parcel's number for its generation. A `sharing` one names a device and a version of it. */
export interface Claims {
  sessionId: string;
  generation: number;
  /** Only access and carried tokens expire by themselves. The others hold 0 and last as long as their session. */
  expiresAt: number;
}

export interface Signer {
  /** The same claims always give the same token, so a lost one can be issued again without being stored. */
  sign: (kind: Kind, claims: Claims) => string;
  read: (kind: Kind, token: string | undefined) => Claims | undefined;
}

export const bearerToken = (authorization: string | undefined) =>
  /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];

/** The claims of a request's access token, or of the token under which the server runs a parcel. */
export function readCaller(signer: Signer, authorization: string | undefined) {
  const token = bearerToken(authorization);
  const own = signer.read('access', token);
  const claims = own ?? signer.read('carried', token);
  return claims && { ...claims, isCarried: !own };
}

/**
 * The session that a sign-out names. A sign-out token wins: a device may send it after someone else has signed in
 * there. An access token does even when expired, since ending a session harms nobody.
 */
export const sessionToEnd = (signer: Signer, signOutToken?: string, authorization?: string) =>
  (signOutToken ? signer.read('sign-out', signOutToken) : signer.read('access', bearerToken(authorization)))
    ?.sessionId;

export const newSigningKey = () => randomBytes(32).toString('base64url');

export async function loadSigner(storage: Pick<Storage, 'db' | 'secretsKey'>): Promise<Signer> {
  const { value } = await storage.db
    .selectFrom('serverState')
    .select('value')
    .where('name', '=', 'signingKey')
    .executeTakeFirstOrThrow();
  const key = await unpackSecret(storage, 'signingKey', value);

  const sign: Signer['sign'] = (kind, { sessionId, generation, expiresAt }) => {
    const text = [sessionId, generation, expiresAt].join('.');
    return `${text}.${createHmac('sha256', key).update(`${kind}.${text}`).digest('base64url')}`;
  };

  return {
    sign,
    read(kind, token = '') {
      const [sessionId = '', generation, expiresAt] = token.split('.');
      const claims = { sessionId, generation: Number(generation), expiresAt: Number(expiresAt) };
      const [given, genuine] = [Buffer.from(token), Buffer.from(sign(kind, claims))];
      return given.length === genuine.length && timingSafeEqual(given, genuine) ? claims : undefined;
    },
  };
}
