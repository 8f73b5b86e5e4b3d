import type { OwnServer } from './own-module';

/** A team's own modules: see docs/adding-a-module.md. */
export const ownServers: OwnServer[] = [];
