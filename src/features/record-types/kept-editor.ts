// The designer, as it outlasts a lock.
import type { SheetColumn } from '#contract/type-designer';
import { packFileOf, unpackFileOf, type WithKeptFile } from '@/imports/kept-file';
import type { EditorState } from './editor-store';
import type { Source } from './from-sheet';

export interface KeptEditor extends Omit<EditorState, 'source'> {
  source: WithKeptFile<Omit<Source, 'columns'> & { columns: [string, SheetColumn][] }> | undefined;
}

/** `sentAs` is the key of a save that may have arrived. Without it, a new type would be added again under another. */
export const packEditor = (
  { source, definition, ...state }: EditorState,
  sentAs: string | undefined,
): KeptEditor => ({
  ...state,
  definition: { ...definition, key: sentAs ?? definition.key },
  source: packFileOf(source && { ...source, columns: [...source.columns] }),
});

export const unpackEditor = ({ source, ...state }: KeptEditor): EditorState => ({
  ...state,
  source: source && { ...unpackFileOf(source), columns: new Map(source.columns) },
});
