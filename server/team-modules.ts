import { ownModules } from '#contract/own-modules';
import { kindOfModule } from '#contract/records/own-kind';
import { recordKinds } from '#contract/records/registry';
import { types } from '#modules/index';
import { refuseBrokenLinks, serverOf } from './described-module';
import { ownServers } from './own-modules';

/** Every module of the team: those with server code of their own, and those that are only a description. */
export const teamServers = [
  ...ownServers,
  ...types
    .filter((type) => !ownServers.some(({ resource }) => resource === type.resource))
    .map((type) => serverOf(type)),
];

/** Makes the team's kinds of record known to the log and to each other's links. */
export function registerTeamRecords() {
  for (const module of ownModules) {
    const access = ownServers.find(({ resource }) => resource === module.resource)?.page.perm;
    recordKinds.register(kindOfModule(module, access));
  }
  for (const type of types) recordKinds.register(type);
  for (const type of types) refuseBrokenLinks(type);
}
