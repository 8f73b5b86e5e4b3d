import { v7 as uuid } from 'uuid';
import type { Bus, LiveEvent } from './bus';

/** Heartbeats that a node may miss before its users leave the count. */
const patience = 3;

/** Who is online on any node. Each tells the others its users, at every change and every heartbeat. */
export function sharedPresence(bus: Bus, usersHere: () => string[], onChange: () => void) {
  const nodeId = uuid();
  const elsewhere = new Map<string, { userIds: string[]; silentTicks: number }>();
  let told = false;

  function tell(userIds = usersHere()) {
    if (told || userIds.length > 0) bus.publish({ type: 'presence', nodeId, userIds });
    told = userIds.length > 0;
  }

  return {
    tell,

    online: () => [...new Set([...usersHere(), ...[...elsewhere.values()].flatMap((node) => node.userIds)])],

    hear(event: Extract<LiveEvent, { type: 'presence' }>) {
      if (event.nodeId === nodeId) return;
      elsewhere.set(event.nodeId, { userIds: event.userIds, silentTicks: 0 });
      onChange();
    },

    /** To be called every `heartbeatMs`. */
    tick() {
      tell();
      for (const [id, node] of elsewhere) {
        if (++node.silentTicks <= patience) continue;
        elsewhere.delete(id);
        onChange();
      }
    },
  };
}
