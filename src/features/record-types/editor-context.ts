import { createContext, use, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { type Language, say, type Text } from '#contract/language';
import { type DesignedType, recordTypeApi } from '#contract/record-types';
import { mistakesIn } from '#contract/records/check-type';
import { useLanguage, useText } from '@/i18n/messages';
import { useCan } from '@/session/can';
import { editorMessages } from './editor-messages';
import type { EditorStore } from './editor-store';
import { isWithin, stillBlank } from './places';
import type { Saving } from './saving';

/** Works out what every part of the editor gets from `useEditor`. */
export function useEditing(store: EditorStore, saving: Saving, types: readonly DesignedType[]) {
  const t = useText(editorMessages);
  const language = useLanguage();
  const [writing, setWriting] = useState(language);
  const [announcement, announce] = useState('');
  const state = useStore(store.state);
  const { definition, saved, isTried, refused } = state;
  const maySave = useCan()(saved ? recordTypeApi.update : recordTypeApi.create);
  const isCoded = types.some((type) => type.coded && type.definition.key === saved?.definition.key);

  const completed = useMemo(() => saving.complete(definition), [saving, definition]);
  const found = useMemo(() => mistakesIn(completed), [completed]);
  const mistakes = [...refused, ...found.filter(({ path }) => isTried || !stillBlank.test(path))];
  function firstMistake(isAt: (path: string) => boolean) {
    const mistake = mistakes.find(({ path }) => isAt(path));
    return mistake && say(mistake.wording, language);
  }

  return {
    ...state,
    ...store,
    types,
    /** The definition with the ids and the key that saving would give it. Its parts are in the same places. */
    completed,
    maySave,
    isCoded,
    /** The definition can be read but not changed. */
    isFixed: isCoded || !maySave,
    /** The language whose texts are being written. */
    writing,
    setWriting,
    /** A label, by default in that language, or a stand-in while it is blank. */
    nameOf: (label: Text, given: Language = writing) => say(label, given) || t('untitled'),
    /** Those that are shown. */
    mistakes,
    /** The first mistake at this path or below it, in words. */
    mistakeAt: (outer: string) => firstMistake((path) => isWithin(path, outer)),
    /** The same, for one that is at the path itself. */
    mistakeOf: (own: string) => firstMistake((path) => path === own),
    announcement,
    /** Has a screen reader say this. */
    announce,
  };
}

export const EditorContext = createContext<ReturnType<typeof useEditing> | null>(null);

export function useEditor() {
  const editing = use(EditorContext);
  if (!editing) throw new Error('A panel is shown inside the editor');
  return editing;
}
