import type { Editor } from '@tiptap/react';
import { useRef, useState } from 'react';
import { useFormContext } from 'react-hook-form';
import { useBeforeSave } from '@/manage/before-save';
import { insertImages } from './images';
import { messages } from './messages';

/** The images on their way into the text. Saving waits for them, and is called off if one does not arrive. */
export function useUploads() {
  const { setError } = useFormContext();
  const running = useRef(new Set<Promise<boolean>>());
  const [status, setStatus] = useState<'uploading' | 'savingAfterUpload' | null>(null);

  async function upload(editor: Editor, files: readonly File[]) {
    const batch = insertImages(editor, files);
    running.current.add(batch);
    setStatus((now) => now ?? 'uploading');
    await batch;
    running.current.delete(batch);
    if (running.current.size === 0) setStatus(null);
  }

  useBeforeSave(async () => {
    while (running.current.size > 0) {
      setStatus('savingAfterUpload');
      if ((await Promise.all(running.current)).includes(false)) {
        setError('root', { message: messages.t('notSaved') });
        return false;
      }
    }
    return true;
  });

  return { status, upload };
}
