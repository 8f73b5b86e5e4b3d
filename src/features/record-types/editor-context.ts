import { createContext, use } from 'react';
import type { Language, Text } from '#contract/language';
import type { DesignedType } from '#contract/record-types';
import type { TypeDefinition } from '#contract/records/definition';
import type { SheetColumn } from '#contract/type-designer';
import type { EditorState, EditorStore } from './editor-store';

/** What every part of the editor works with. */
interface Editing extends EditorState, Pick<EditorStore, 'edit' | 'change'> {
  /** The definition with the ids and the key that saving would give it. Its parts are in the same places. */
  completed: TypeDefinition;
  types: readonly DesignedType[];
  /** By field id, the column of a spreadsheet that the field was made from. */
  columns: ReadonlyMap<string, SheetColumn>;
  /** The language whose texts are being written. */
  writing: Language;
  /** The definition can be read but not changed. */
  isFixed: boolean;
  /** A label, by default in that language, or a stand-in while it is blank. */
  nameOf: (label: Text, language?: Language) => string;
  /** The first mistake at this path or below it, in words. */
  mistakeAt: (path: string) => string | undefined;
  /** The same, for one that is at the path itself. */
  mistakeOf: (path: string) => string | undefined;
  setOpen: (open: EditorState['open']) => void;
  /** Has a screen reader say this. */
  announce: (text: string) => void;
}

export const EditorContext = createContext<Editing | null>(null);

export function useEditor() {
  const editing = use(EditorContext);
  if (!editing) throw new Error('A panel is shown inside the editor');
  return editing;
}
