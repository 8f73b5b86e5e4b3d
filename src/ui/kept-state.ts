// Locking a shared device ends the page. What its open forms hold is stored first, encrypted, and given back to them
// when the same person unlocks it.
import { use, useInsertionEffect, useState } from 'react';
import { TabContext } from './tab';

/** Plain data only: objects, arrays, texts, numbers and bytes. */
export type KeptState = Record<string, unknown>;

/** By the path of a tab, and then by the name under which each part of it knows its own. */
type ByTab = Record<string, Record<string, unknown>>;

const outsideTabs = '';

/** The name of a note that something else in its tab is unsaved. No part takes it back. */
export const unsavedMark = 'unsaved';

const readers = new Set<{ path: string; name: string; read: () => unknown }>();
/** What no part has taken back yet, as in a tab that has not been shown since. */
let waiting: ByTab = {};

/** What the open forms hold now, and what was restored for forms that have not opened again yet. */
export function collectKeptState(): KeptState {
  const state = { ...waiting };
  for (const { path, name, read } of readers) {
    const value = read();
    if (value !== undefined) state[path] = { ...state[path], [name]: value };
  }
  return state;
}

/** Call before the console is drawn. */
export function restoreKeptState(state: KeptState) {
  waiting = {};
  for (const [path, parts] of Object.entries(state as ByTab)) leaveWaiting(path, parts);
}

function leaveWaiting(path: string, parts: Record<string, unknown>) {
  if (Object.keys(parts).some((name) => name !== unsavedMark)) waiting[path] = parts;
  else delete waiting[path];
}

/** Whether a part of this tab has yet to take its state back. */
export const isRestoring = (path = outsideTabs) => path in waiting;

/** The tabs with unsaved text that is not back in its form yet. */
export const tabsRestoringUnsaved = () => Object.keys(waiting).filter((path) => waiting[path]?.[unsavedMark]);

export function forgetKept(paths: readonly string[]) {
  for (const path of paths) delete waiting[path];
}

/** Has `read` asked at a lock. Returns the way to end that. */
export function keepAtLock(path: string | undefined, name: string, read: () => unknown) {
  const reader = { path: path ?? outsideTabs, name, read };
  readers.add(reader);
  return () => void readers.delete(reader);
}

const useTabPath = () => use(TabContext)?.path ?? outsideTabs;

/** Has a lock store what `read` gives, which is plain data or nothing, under a name that is its own within its tab. */
export function useKeep(name: string, read: () => unknown) {
  const path = useTabPath();
  // The one kind of effect that stays in force while its tab is hidden.
  useInsertionEffect(() => keepAtLock(path, name, read));
}

/** What `useKeep` stored under this name. Only the first component to ask after the unlock gets it. */
export function useRestored<T>(name: string) {
  const path = useTabPath();
  const [kept] = useState(() => waiting[path]?.[name] as T | undefined);
  useInsertionEffect(() => {
    const { [name]: _taken, ...others } = waiting[path] ?? {};
    leaveWaiting(path, others);
  }, [path, name]);
  return kept;
}

/** Between a state that is not plain data, or not all to be kept, and what is kept of it. */
interface Packing<T, Packed> {
  pack: (value: NonNullable<T>) => Packed | undefined;
  unpack?: (packed: Packed) => T;
}

/**
 * A `useState` that outlasts a lock. Hold in it which form is open, or a text that is being typed.
 * @example const [importing, setImporting] = useKeptState('importing', false);
 */
export function useKeptState<T, Packed = T>(name: string, initial: T, packing?: Packing<T, Packed>) {
  const path = useTabPath();
  const kept = useRestored<unknown>(name);
  const [first] = useState(() => {
    if (kept === undefined) return initial;
    return packing?.unpack ? packing.unpack(kept as Packed) : (kept as T);
  });
  const [value, setValue] = useState(first);
  useKeep(name, () => {
    if (value === initial || value == null) return undefined;
    return packing ? packing.pack(value) : value;
  });

  // A form that is closed before its fields have appeared must not leave their values to the next one.
  const isOver = kept !== undefined && value !== first;
  useInsertionEffect(() => {
    if (isOver) forgetKept([path]);
  }, [isOver, path]);
  return [value, setValue] as const;
}
