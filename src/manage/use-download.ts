import { useState } from 'react';
import { saveFile } from '@/api/save-file';
import { showError } from '@/session/error-text';

/** Fetches a file and hands it to the browser. A plain link would not carry the access token. */
export function useDownload() {
  const [busy, setBusy] = useState(false);
  function start(fetch: () => Promise<File>) {
    if (busy) return;
    setBusy(true);
    void fetch()
      .then(saveFile, showError)
      .finally(() => setBusy(false));
  }
  return { busy, start };
}
