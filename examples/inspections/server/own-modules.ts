import { inspectionServer } from './modules/inspections/module';
import type { OwnServer } from './own-module';

export const ownServers: OwnServer[] = [inspectionServer];
