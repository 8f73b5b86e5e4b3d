import { v7 as uuid } from 'uuid';
import type { Bus, LiveEvent } from '../db/bus';

/** Heartbeats that a node may miss before its users leave the count. */
const patience = 3;

/** Who is online on any node. Each tells the others its users, at every change and every heartbeat. */
export function sharedPresence(bus: Bus, usersHere: () => string[], onChange: () => void) {
  const nodeId = uuid();
  const elsewhere = new Map<string, { userIds: string[]; silentTicks: number }>();
  /** On how many nodes each user is. */
  const nodeCounts = new Map<string, number>();
  /** Those who have come or gone since the last announcement. */
  const changed = new Set<string>();
  let isAnnouncementOwed = false;
  let told = false;

  function count(userIds: readonly string[], step: 1 | -1) {
    for (const userId of userIds) {
      const before = nodeCounts.get(userId) ?? 0;
      if (before + step > 0) nodeCounts.set(userId, before + step);
      else nodeCounts.delete(userId);
      const hasComeOrGone = before === 0 || before + step === 0;
      if (hasComeOrGone && !changed.delete(userId)) changed.add(userId);
    }
    if (changed.size > 0) onChange();
  }

  function tell(userIds = usersHere()) {
    if (told || userIds.length > 0) bus.publish({ type: 'presence', nodeId, userIds });
    told = userIds.length > 0;
  }

  return {
    tell,
    online: () => [...nodeCounts.keys()],
    /** For a user's first connection to this node, and for their last. */
    arrive: (userId: string) => count([userId], 1),
    leave: (userId: string) => count([userId], -1),

    /** The count for one new subscriber. If it is news to the others, it must be followed up even if it changes back. */
    countForOne() {
      isAnnouncementOwed ||= changed.size > 0;
      return nodeCounts.size;
    },

    /** The count for everyone, if there is news. One user leaving as another arrives is: it outdates a list of names. */
    takeAnnouncement() {
      const isNews = isAnnouncementOwed || changed.size > 0;
      isAnnouncementOwed = false;
      changed.clear();
      return isNews ? nodeCounts.size : undefined;
    },

    hear(event: Extract<LiveEvent, { type: 'presence' }>) {
      if (event.nodeId === nodeId) return;
      count(event.userIds, 1);
      count(elsewhere.get(event.nodeId)?.userIds ?? [], -1);
      elsewhere.set(event.nodeId, { userIds: event.userIds, silentTicks: 0 });
    },

    /** To be called every `heartbeatMs`. */
    tick() {
      tell();
      for (const [id, node] of elsewhere) {
        if (++node.silentTicks <= patience) continue;
        elsewhere.delete(id);
        count(node.userIds, -1);
      }
    },
  };
}
