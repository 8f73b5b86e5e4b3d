import type { Field } from '#contract/fields/kinds';
import type { OwnModule } from '#contract/own-module';
import { ownModules } from '#contract/own-modules';
import { type RecordKind, recordKinds } from '#contract/records/registry';
import type { Resource } from '#contract/sync';
import { types } from '#modules/index';
import { serverOf } from './described-module';
import { ownServers } from './own-modules';

/** Every module of the team: those with server code of their own, and those that are only a description. */
export const teamServers = [
  ...ownServers,
  ...types
    .filter((type) => !ownServers.some(({ resource }) => resource === type.resource))
    .map((type) => serverOf(type)),
];

/** A module with code of its own has only labels for its fields. The log shows ids under these names by name. */
const usualLinks: Partial<Record<string, Resource>> = {
  deptId: 'departments',
  roleIds: 'roles',
  targetUserIds: 'users',
};

function kindFrom({ resource, plural, noun, namedBy, labels, values = {} }: OwnModule): RecordKind {
  const options = Object.entries(values).map(([value, label]) => ({ value, label }));
  const fields = Object.entries(labels).map(([id, label]): Field => {
    const to = id === 'parentId' ? resource : usualLinks[id];
    return to ? { id, label, kind: 'link', to } : { id, label, kind: 'choice', options };
  });
  const access = ownServers.find((server) => server.resource === resource)?.page.perm;
  return { resource, name: plural, noun, titleField: namedBy, fields, ...(access && { access }) };
}

/** Makes the team's kinds of record known to the log. */
export function registerTeamRecords() {
  for (const kind of [...ownModules.map(kindFrom), ...types]) recordKinds.register(kind);
}
