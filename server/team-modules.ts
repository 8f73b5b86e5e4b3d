import { ownModules } from '#contract/own-modules';
import { kindOfModule } from '#contract/records/own-kind';
import { recordKinds } from '#contract/records/registry';
import { ownServers } from './own-modules';

/** Makes the kinds of record of a team's modules without a description known to the log. */
export function registerTeamRecords() {
  for (const module of ownModules) {
    const access = ownServers.find(({ resource }) => resource === module.resource)?.page.perm;
    recordKinds.register(kindOfModule(module, access));
  }
}
