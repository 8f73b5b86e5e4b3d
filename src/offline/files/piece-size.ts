import { limits } from '#contract/limits';

/** What a link is taken to carry between two cuts, until it has shown otherwise. */
const firstRun = 90_000;
const leastBytes = 2 * limits.smallestPieceBytes;

/** The headers of a piece's request and of its answer. */
const headerBytes = 1400;

/**
 * The best size on a link that carries `run` bytes between two cuts. Each piece costs its headers, and each cut half a
 * piece: their sum is least where the two are equal.
 */
const bestFor = (run: number) => Math.sqrt(2 * headerBytes * run);

/** While no cut comes, a piece is this share of all that has got through. */
const growth = 1 / 6;

/** A text that is queued meanwhile shares the link with a piece for about this long at most. */
const longestMs = 2000;
/** A smaller piece that takes longer than that was slowed by the round trip, which shrinking would not shorten. */
const quickBytes = 32_000;

export type PieceSize = ReturnType<typeof createPieceSize>;

/** Learns from a link how many bytes one request should carry. */
export function createPieceSize() {
  let usualRun = firstRun;
  /** The bytes that have got through since the last cut. */
  let run = 0;
  let mostInTime = Infinity;

  return {
    next() {
      const bytes = Math.min(Math.max(bestFor(usualRun), run * growth), mostInTime, limits.pieceBytes);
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
