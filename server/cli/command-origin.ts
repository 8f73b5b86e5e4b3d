import { v7 as uuid } from 'uuid';
import type { Origin } from '../db/log/audit';

/** How the log names a change that was made on the server's command line. */
export const commandOrigin = (command: string, resource: string): Origin => ({
  requestId: uuid(),
  startedAt: performance.now(),
  madeAt: null,
  address: '',
  userAgent: '',
  action: `outpost ${command}`,
  resource,
});
