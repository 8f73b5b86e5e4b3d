import { use, useInsertionEffect, useSyncExternalStore } from 'react';
import { common } from '@/i18n/common';
import { ask } from './ask';
import { forgetKept, keepAtLock, tabsRestoringUnsaved, unsavedMark } from './kept-state';
import { TabContext } from './tab';

/** The forms that hold unsaved text, each with the path of its tab. */
const forms = new Set<{ path: string | undefined }>();

const tabsOfForms = () => [...forms].map(({ path }) => path);

/** In any of these tabs or, with no argument, anywhere on the page. A form that has yet to come back after a lock counts. */
export const hasUnsaved = (paths?: readonly string[]) =>
  [...tabsOfForms(), ...tabsRestoringUnsaved()].some(
    (path) => !paths || (path !== undefined && paths.includes(path)),
  );

const listeners = new Set<() => void>();

// Afterwards, since React takes no update from inside an insertion effect.
const tellListeners = () => queueMicrotask(() => listeners.forEach((listener) => listener()));

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Whether a form that is mounted in this tab holds unsaved text, for a component that should follow that. */
export const useHasUnsaved = (path: string) =>
  useSyncExternalStore(subscribe, () => tabsOfForms().includes(path));

export function useUnsaved(dirty: boolean) {
  const path = use(TabContext)?.path;
  // The one kind of effect that stays in force while its tab is hidden.
  useInsertionEffect(() => {
    if (!dirty) return undefined;
    const form = { path };
    const warn = (event: Event) => event.preventDefault();
    forms.add(form);
    const unmark = keepAtLock(path, unsavedMark, () => true);
    tellListeners();
    addEventListener('beforeunload', warn);
    return () => {
      forms.delete(form);
      unmark();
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
export async function mayDrop(paths: readonly string[]) {
  if (hasUnsaved(paths) && !(await confirmDiscard())) return false;
  forgetKept(paths);
  return true;
}
