import { announce, onAnnouncement } from '@/api/channel';

// A tab that still runs release 2.0.0 says and hears only `device`, and keeps no journal of what it wrote.

/** Tells the other tabs, of either release, and the worker that the outbox or a snapshot has changed. */
export function announceWrite() {
  announce('stored');
  announce('device');
}

/** Calls `listener` after a write by release 2.0.0: a `device` that no `stored` came ahead of. */
export function onOldReleaseWrite(listener: () => void) {
  let echoesDue = 0;
  onAnnouncement('stored', () => echoesDue++);
  onAnnouncement('device', () => {
    if (echoesDue > 0) echoesDue--;
    else listener();
  });
}
