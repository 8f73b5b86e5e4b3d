import type { Claims } from './provider';
import type { Newcomers } from './settings';

/** What is kept of the provider's claims. */
export interface Person {
  subject: string;
  /** Empty unless the provider has verified it. */
  email: string;
  name: string;
  username: string;
  /** The codes of the roles that the role claim gives. */
  roleCodes: string[];
}

const textOf = (claim: unknown) => (typeof claim === 'string' ? claim : '');

/** A name may itself hold dots, as one that is a URL does. */
const claimAt = (claims: Claims, path: string) =>
  claims[path] ??
  path.split('.').reduce<unknown>((within, name) => (within as Claims | undefined)?.[name], claims);

export function personIn(claims: Claims, newcomers: Newcomers | undefined): Person {
  const values = newcomers?.roleClaim ? [claimAt(claims, newcomers.roleClaim)].flat() : [];
  // Some providers send the word.
  const isVerified = claims.email_verified === true || claims.email_verified === 'true';
  return {
    subject: claims.sub,
    email: isVerified ? textOf(claims.email).trim() : '',
    name: textOf(claims.name),
    username: textOf(claims.preferred_username),
    roleCodes: (newcomers?.roles ?? []).flatMap(({ value, code }) => (values.includes(value) ? code : [])),
  };
}
