import type { RecordType } from '#contract/records/record-type';

/** A team's own lists. Outpost ships none: see docs/adding-a-module.md. */
export const types: readonly RecordType[] = [];
