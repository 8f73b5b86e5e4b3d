import { useState } from 'react';
import { showError } from '@/session/error-text';

/** Long enough for the browser to have started saving. */
const keptMs = 60_000;

function save(file: File) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keptMs);
}

/** Fetches a file and hands it to the browser. A plain link would not carry the access token. */
export function useDownload() {
  const [busy, setBusy] = useState(false);
  function start(fetch: () => Promise<File>) {
    if (busy) return;
    setBusy(true);
    void fetch()
      .then(save, showError)
      .finally(() => setBusy(false));
  }
  return { busy, start };
}
