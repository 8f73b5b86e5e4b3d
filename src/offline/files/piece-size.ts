import { limits } from '#contract/limits';

const firstBytes = 16_000;
const leastBytes = 2 * limits.smallestPieceBytes;

/**
 * A cut wastes half a piece, and each piece costs about 1 kB of headers. On a link that is cut every few seconds, their
 * sum is least near this many pieces between two cuts.
 */
const piecesBetweenCuts = 6;

/** A text that is queued meanwhile shares the link with a piece for about this long at most. */
const longestMs = 2000;
/** A smaller piece that takes longer than that was slowed by the round trip, which shrinking would not shorten. */
const quickBytes = 32_000;

export type PieceSize = ReturnType<typeof createPieceSize>;

/** Learns from a link how many bytes one request should carry. */
export function createPieceSize() {
  let usualRun = firstBytes * piecesBetweenCuts;
  /** The bytes that have got through since the last cut. */
  let run = 0;
  let mostInTime = Infinity;

  return {
    next() {
      const bytes = Math.min(Math.max(run, usualRun) / piecesBetweenCuts, mostInTime, limits.pieceBytes);
      return Math.max(Math.round(bytes), leastBytes);
    },
    arrived(bytes: number, ms: number) {
      run += bytes;
      if (bytes >= leastBytes) mostInTime = Math.max((bytes * longestMs) / ms, quickBytes);
    },
    lost(bytes: number) {
      // What a good link has carried for an hour says little of the bad one that follows it.
      usualRun = (Math.min(usualRun, limits.pieceBytes) + Math.min(run + bytes / 2, limits.pieceBytes)) / 2;
      run = 0;
    },
  };
}
