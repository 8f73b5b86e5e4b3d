import { use, useInsertionEffect, useSyncExternalStore } from 'react';
import { common } from '@/i18n/common';
import { ask } from './ask';
import { TabContext } from './tab';

/** The forms that hold unsaved text, each with the path of its tab. */
const forms = new Set<{ path: string | undefined }>();

/** In any of these tabs or, with no argument, anywhere on the page. */
export const hasUnsaved = (paths?: readonly string[]) =>
  [...forms].some(({ path }) => !paths || (path !== undefined && paths.includes(path)));

const listeners = new Set<() => void>();

// Afterwards, since React takes no update from inside an insertion effect.
const tellListeners = () => queueMicrotask(() => listeners.forEach((listener) => listener()));

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** `hasUnsaved` of one tab, for a component that should follow it. */
export const useHasUnsaved = (path: string) => useSyncExternalStore(subscribe, () => hasUnsaved([path]));

export function useUnsaved(dirty: boolean) {
  const path = use(TabContext)?.path;
  // The one kind of effect that stays in force while its tab is hidden.
  useInsertionEffect(() => {
    if (!dirty) return undefined;
    const form = { path };
    const warn = (event: Event) => event.preventDefault();
    forms.add(form);
    tellListeners();
    addEventListener('beforeunload', warn);
    return () => {
      forms.delete(form);
      tellListeners();
      removeEventListener('beforeunload', warn);
    };
  }, [dirty, path]);
}

export async function confirmDiscard() {
  const { t } = common;
  const answer = await ask({
    title: t('unsavedTitle'),
    body: t('unsavedBody'),
    dismiss: t('keepEditing'),
    answers: [{ value: 'discard', label: t('discard'), danger: true }],
  });
  return answer === 'discard';
}

/** Whether the forms of these tabs may be closed. It asks if one holds unsaved text. */
export const mayDrop = async (paths: readonly string[]) => !hasUnsaved(paths) || confirmDiscard();
