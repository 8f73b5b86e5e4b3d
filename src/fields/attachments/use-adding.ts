import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useFormContext } from 'react-hook-form';
import { itemsOf } from '#contract/fields/values';
import { limits } from '#contract/limits';
import { isStorageFull } from '@/api/errors';
import { useText } from '@/i18n/messages';
import { type Bound, useBound } from '@/manage/fields';
import { useBeforeSave } from '@/manage/form/before-save';
import type { PickedFile } from '@/offline/files/file-store';
import { useSession } from '@/session/session';
import { fileStore } from '@/sync/files/own-files';
import { messages } from './messages';
import { Unusable } from './prepare';

/** Something that the user has picked or drawn. */
interface Candidate {
  name: string;
  prepare: () => Promise<PickedFile>;
}

/** Storage that fails here only keeps a file for longer. */
const noteInForm = (ids: readonly string[], inForm: boolean) =>
  fileStore.update(ids, { inForm, unusedSince: undefined }).catch(() => undefined);

/**
 * The value of a field of files, and the ways to change it. A file is stored before its id enters the form. One that
 * cannot be added gets a message, and the others go on. Without `most`, the field holds one file, which the next replaces.
 */
export function useAdding(bound: Bound, most?: number) {
  const t = useText(messages);
  const { getValues } = useFormContext<Record<string, unknown>>();
  const { control, frame } = useBound<unknown>(bound);
  const [status, setStatus] = useState('');
  const [problems, setProblems] = useState<readonly string[]>([]);
  const group = useRef<HTMLFieldSetElement>(null);
  const adding = useRef<Promise<boolean>>(undefined);
  const current = () => itemsOf(getValues(bound.name)) as string[];

  // The form may have opened with files from a draft, or from a change that is being fixed.
  const claim = useEffectEvent(() => void noteInForm(current(), true));
  useEffect(() => claim(), []);

  // Saving waits for the files that are still being read, or it would go without them.
  useBeforeSave(async () => {
    while (adding.current) if (!(await adding.current)) return false;
    // The form may have been discarded meanwhile.
    return group.current !== null;
  });

  function change(ids: readonly string[]) {
    const removed = current().filter((id) => !ids.includes(id));
    control.onChange(most === undefined ? (ids[0] ?? null) : ids);
    void noteInForm(removed, false);
  }

  /** Resolves with what went wrong, if anything did. */
  async function addOne({ name, prepare }: Candidate) {
    if (most !== undefined && current().length >= most) return t('tooMany', { most, name });
    try {
      const file = await prepare();
      await fileStore.add(useSession.getState().me.userId, file);
      change(most === undefined ? [file.id] : [...current(), file.id]);
      return undefined;
    } catch (error) {
      const reason =
        error instanceof Unusable ? error.reason : isStorageFull(error) ? 'storageFull' : 'storageFailed';
      return t(reason, { name, megabytes: limits.fileBytes / 1_000_000 });
    }
  }

  /** Resolves with whether all were added. */
  async function addAll(picks: readonly Candidate[]) {
    setStatus(t('adding'));
    setProblems([]);
    const found: string[] = [];
    // One at a time: a camera's photo takes 50 MB while it is open.
    for (const pick of picks) {
      const problem = await addOne(pick);
      if (problem) found.push(problem);
    }
    setProblems(found);
    setStatus(
      found.length < picks.length && most !== undefined
        ? t('added', { count: picks.length - found.length })
        : '',
    );
    return found.length === 0;
  }

  return {
    ids: itemsOf(control.value) as string[],
    /** For the first button, so that the focus can go to an error. */
    ref: control.ref,
    frame: { ...frame, status, problems, ref: group },
    tell: (message: string) => setProblems([message]),

    add: (picks: readonly Candidate[]) => {
      const run = (adding.current ?? Promise.resolve())
        .then(() => addAll(picks))
        .finally(() => adding.current === run && (adding.current = undefined));
      adding.current = run;
    },

    remove: (id: string) => {
      change(current().filter((other) => other !== id));
      setStatus('');
      setProblems([]);
      // The button that was pressed goes with its file.
      group.current?.querySelector<HTMLElement>('[data-adds]')?.focus();
    },
  };
}
