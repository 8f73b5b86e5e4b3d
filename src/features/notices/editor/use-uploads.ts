import type { Editor } from '@tiptap/react';
import { useInsertionEffect, useRef, useState } from 'react';
import { useFormContext } from 'react-hook-form';
import { Cancelled } from '@/api/errors';
import type { RequestProgress } from '@/api/transport';
import { useBeforeSave } from '@/manage/form/before-save';
import { insertImages } from './images';
import { messages } from './messages';

const starting: RequestProgress = { step: 'sending', share: 0 };

/** The images on their way into the text. Saving waits for them, and is called off if one does not arrive. */
export function useUploads() {
  const { setError } = useFormContext();
  const running = useRef(new Map<Promise<boolean>, AbortController>());
  const [progress, setProgress] = useState<RequestProgress>();
  const [isSaving, setSaving] = useState(false);
  /** While a save waits for the images, it is told how they are going. */
  const waitingSave = useRef<(progress: RequestProgress) => void>(undefined);

  function cancel() {
    for (const controller of running.current.values()) controller.abort(new Cancelled());
  }
  // The one kind of effect that stays in force while its tab is hidden.
  useInsertionEffect(() => cancel, []);

  function onProgress(next: RequestProgress) {
    setProgress(next);
    waitingSave.current?.(next);
  }

  async function upload(editor: Editor, files: readonly File[]) {
    const controller = new AbortController();
    const batch = insertImages(editor, files, { signal: controller.signal, onProgress });
    running.current.set(batch, controller);
    setProgress((now) => now ?? starting);
    await batch;
    running.current.delete(batch);
    if (running.current.size === 0) setProgress(undefined);
  }

  useBeforeSave(async (save) => {
    if (running.current.size === 0) return true;
    save.signal.addEventListener('abort', cancel);
    save.onProgress(progress ?? starting);
    waitingSave.current = save.onProgress;
    setSaving(true);

    let allArrived = true;
    while (allArrived && running.current.size > 0)
      allArrived = !(await Promise.all(running.current.keys())).includes(false);

    save.signal.removeEventListener('abort', cancel);
    save.onProgress();
    waitingSave.current = undefined;
    setSaving(false);
    if (!allArrived) setError('root', { message: messages.t('notSaved') });
    return allArrived;
  });

  return { progress, isSaving, upload, cancel };
}
