import type { ComponentType, ReactNode } from 'react';
import type { RecordRow } from '#contract/records/record-api';

export interface CellProps {
  row: RecordRow;
  /** The value as the console would have drawn it. Nothing if it is empty. */
  children: ReactNode;
}

/** By field id, what a coded module draws for that field in its list, its cards and a record's page. */
export type Cells = Partial<Record<string, ComponentType<CellProps>>>;

const found = import.meta.glob<Cells>('../../modules/*/cells.tsx', { eager: true, import: 'default' });

/** A value of a record as its module draws it, or else as it is `drawn`. A module's folder has its type's key for a name. */
export function withCodedCell(key: string, field: string, row: RecordRow, drawn: ReactNode) {
  const Cell = found[`../../modules/${key}/cells.tsx`]?.[field];
  return Cell ? <Cell row={row}>{drawn}</Cell> : drawn;
}
