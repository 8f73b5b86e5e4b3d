import { createStore } from 'zustand';
import type { Grant } from '#contract/record-types';
import type { Mistake } from '#contract/records/check-type';
import type { TypeDefinition, VersionedType } from '#contract/records/definition';
import type { Source } from './from-sheet';
import { isSame } from './merge';
import { type Card, cardAt, type Panel, panelOf } from './places';

interface Draft {
  definition: TypeDefinition;
  /** Only those of the roles that have been changed here. */
  grants: readonly Grant[];
}

export interface EditorState extends Draft {
  /** The version that the draft started from. A new type has none. */
  saved?: VersionedType | undefined;
  /** The spreadsheet that the type is made from, if any. */
  source?: Source | undefined;
  /** The drafts that Undo goes back to, the latest last. */
  earlier: readonly Draft[];
  panel: Panel;
  /** The card whose settings are shown. */
  open?: Card | undefined;
  /** Whether Save or Export has been pressed. Until then, a blank is not yet a mistake. */
  isTried: boolean;
  /** The server's objections to the draft as it stands. */
  refused: readonly Mistake[];
  /** Why the latest save failed, unless that was for one of those. */
  failure?: string | undefined;
  /** A colleague's version, which has been merged into the draft. */
  mergedVersion?: number | undefined;
}

/** Changes that follow each other more quickly, as typed letters do, are undone together. */
const undoGapMs = 700;
const mostUndone = 100;

export const hasChanges = ({ saved, definition, grants }: EditorState) =>
  grants.length > 0 || !isSame(definition, saved?.definition);

/** Whether leaving would lose work. A template or a blank type that has not been touched is none. */
export const isWorthKeeping = (state: EditorState) =>
  hasChanges(state) && (Boolean(state.saved ?? state.source) || state.earlier.length > 0);

export type EditorStore = ReturnType<typeof createEditor>;

/** A type as it is being designed, with its undo and the part of it that is in view. */
export function createEditor(start: Partial<EditorState> & Pick<EditorState, 'definition' | 'panel'>) {
  const state = createStore<EditorState>(() => ({
    grants: [],
    earlier: [],
    isTried: false,
    refused: [],
    ...start,
  }));
  const { getState: get, setState: set } = state;
  let changedAt = -Infinity;

  function change(changes: Partial<Draft>) {
    const { definition, grants, earlier } = get();
    const isSameStep = earlier.length > 0 && performance.now() - changedAt < undoGapMs;
    changedAt = performance.now();
    const before = isSameStep ? earlier : [...earlier, { definition, grants }].slice(-mostUndone);
    set({ ...changes, earlier: before, refused: [], failure: undefined });
  }

  function undo() {
    const { earlier } = get();
    changedAt = -Infinity;
    set({ ...earlier.at(-1), earlier: earlier.slice(0, -1), refused: [], failure: undefined });
  }

  return {
    state,
    change,
    edit: (next: (definition: TypeDefinition) => TypeDefinition) =>
      change({ definition: next(get().definition) }),
    undo,
    setPanel: (panel: Panel) => set({ panel }),
    setOpen: (open: Card | undefined) => set({ open }),
    /** Opens the panel and the card that have this mistake. */
    reveal: ({ path }: Mistake) =>
      set({ isTried: true, panel: panelOf(path), open: cardAt(path, get().definition) }),
    /** Shows a later version instead, unless the draft has changes, with which its save merges that version. */
    follow(latest: VersionedType) {
      const now = get();
      if (now.saved && latest.version > now.saved.version && !hasChanges(now))
        set({ saved: latest, definition: latest.definition, earlier: [] });
    },
  };
}
