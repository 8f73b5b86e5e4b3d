import type { OwnServer } from './own-module';

/** A team's own modules: see docs/developer/adding-a-module.md. */
export const ownServers: OwnServer[] = [];
