import { limits } from '#contract/limits';
import type { Head } from './head';

export const mergeRules = {
  /** Without a removal, merging waits for so many new chunks. */
  chunksDue: 16,
  /** The most ids that a joined chunk has. */
  chunkSize: limits.syncRows as number,
  /** The ids of removed records are for tabs that are behind. Past so many they go, and such a tab reads afresh. */
  removalsKept: 2000,
};

export const isMergeDue = (head: Head | null | undefined, { chunksDue } = mergeRules): head is Head =>
  head?.state === 'complete' &&
  !head.isOldFormat &&
  (head.lastRemoval > head.mergedTo || head.last - head.mergedTo >= chunksDue);
