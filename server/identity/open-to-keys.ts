import type { Endpoint } from '#contract/endpoint';

/** Permissions over the ways in, and over what only people do. No role gives a key these calls. */
const peoplesPerms = /^sys:(api-key:|session:|device:|chat:|user:reset-password)/;

/**
 * The calls without a permission that are about no account: lists to pick from, files, batches, and the records of
 * types, which check their own permissions. Any other, also one that is added later, is closed to keys.
 */
const impersonalPaths = [
  /^\/user\/(me|options|record-types)$/,
  /^\/(dept|roles)\/options$/,
  /^\/sync\/(people|people-names|department-options|department-names)$/,
  /^\/logs\/visit-(trend|stats)$/,
  /^\/(batch|dicts|files|attachments|records|sync\/records)\b/,
];

export const isOpenToKeys = ({ access, path }: Pick<Endpoint, 'access' | 'path'>) =>
  access === 'account' || access === 'signed-in'
    ? impersonalPaths.some((pattern) => pattern.test(path))
    : ![access].flat().some((perm) => peoplesPerms.test(perm));
