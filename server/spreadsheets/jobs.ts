import type { Encoding } from '#contract/files';
import type { Wording } from '#contract/language';
import type { Layout, Table } from './table';

/** A file for the sheet process to read. */
export interface Job {
  name: string;
  bytes: Uint8Array;
  encoding: Encoding;
  layout: Layout;
}

export type Outcome =
  | { result: Table }
  | { refusal: { field: string; wording: Wording } }
  | { fault: string };

export type Reply = Outcome & { residentBytes: number };
