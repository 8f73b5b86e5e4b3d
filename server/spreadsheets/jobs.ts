import type { Encoding } from '#contract/files';
import type { Wording } from '#contract/language';
import type { Layout, Table } from './table';

/** What the server asks of the sheet process. */
export type Job = { kind: 'read'; name: string; bytes: Uint8Array; encoding: Encoding; layout: Layout };

export type Outcome =
  | { result: Table }
  | { refusal: { field: string; wording: Wording } }
  | { fault: string };

export type Reply = Outcome & { residentBytes: number };
