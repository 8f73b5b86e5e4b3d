import { inspections } from './inspections';
import type { OwnModule } from './own-module';

export const ownModules: OwnModule[] = [inspections];
