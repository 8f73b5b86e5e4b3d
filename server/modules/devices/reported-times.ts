import type { Report, Work } from '#contract/device-contact';

/**
 * Turns the times in a report into the server's. A device's clock may be wrong, and may have been changed since it
 * noted a time, as when its battery ran out.
 */
export function reportedTimes({ deviceTime }: Report, now: number) {
  const clockErrorMs = deviceTime - now;

  /** Nothing for a time that neither clock has reached. */
  function corrected(time: number | null) {
    if (time === null) return undefined;
    if (time <= deviceTime) return Math.max(time - clockErrorMs, 0);
    // The device's clock has yet to get there, so this was not read from it as it is set now.
    return time <= now ? time : undefined;
  }

  return {
    clockErrorMs,

    /** A sync that has happened is not taken back. */
    lastSyncAt(reported: number | null, stored: number | null) {
      const known = [corrected(reported), stored].filter((time) => typeof time === 'number');
      return known.length > 0 ? Math.min(Math.max(...known), now) : null;
    },

    /** Work whose age cannot be told is at least as old as the first report of it. */
    work({ unsent, unsentSince, parked, parkedSince }: Work, stored: Work | undefined): Work {
      return {
        unsent,
        unsentSince: unsent > 0 ? (corrected(unsentSince) ?? stored?.unsentSince ?? now) : null,
        parked,
        parkedSince: parked > 0 ? (corrected(parkedSince) ?? stored?.parkedSince ?? now) : null,
      };
    },
  };
}
