import type { Encoding, FileFormat } from '#contract/files';
import type { Wording } from '#contract/language';
import type { Layout, Table } from './table';
import type { OutputSheet } from './write-sheets';

/** What the server asks of the sheet process. */
export type Job =
  | { kind: 'read'; name: string; bytes: Uint8Array; encoding: Encoding; layout: Layout }
  | { kind: 'write'; format: FileFormat; sheets: [OutputSheet, ...OutputSheet[]] };

export interface Results {
  read: Table;
  write: Uint8Array<ArrayBuffer>;
}

export type Outcome =
  | { result: Results[Job['kind']] }
  | { refusal: { field: string; wording: Wording } }
  | { fault: string };

export type Reply = Outcome & { residentBytes: number };
