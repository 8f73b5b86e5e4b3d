import { useState } from 'react';
import { showError } from '@/actions/error-text';
import { Unreachable } from '@/api/errors';
import { saveBytes } from '@/sync/files/own-files';
import { bytesOf, type KnownFile } from './use-file';

/** Saves a file to the user's disk. A download that was cut goes on at the next try. */
export function useSaving(file: KnownFile) {
  const [isSaving, setIsSaving] = useState(false);

  async function save() {
    const content = await bytesOf(file, 'content');
    if (!content) throw new Unreachable('Neither the device nor the server has shown the file');
    saveBytes(content.bytes, file.facts?.name || 'file');
  }

  return {
    isSaving,
    save: () => {
      if (isSaving) return;
      setIsSaving(true);
      void save()
        .catch(showError)
        .finally(() => setIsSaving(false));
    },
  };
}
