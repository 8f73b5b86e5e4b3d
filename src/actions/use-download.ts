import { useState } from 'react';
import { useStore } from 'zustand';
import { serverHas } from '@/api/features';
import { saveFile } from '@/api/save-file';
import type { SendOptions } from '@/api/transport';
import { createAction } from './action';
import { showActionError } from './run-action';

/** Our server sends nothing until it has found and sorted a file's rows. Others state no limit. */
const makingMs = 180_000;

/** Fetches a file and hands it to the browser. A plain link would not carry the access token. */
export function useDownload() {
  const [action] = useState(createAction);
  const { busy } = useStore(action.store);

  function start(fetch: (options: SendOptions & { signal: AbortSignal }) => Promise<File>) {
    if (busy) return;
    const downloading = action.run(async (options) => {
      const file = await fetch({ ...options, workMs: serverHas('spreadsheets') ? makingMs : undefined });
      if (!options.signal.aborted) saveFile(file);
    });
    downloading.catch(showActionError);
  }
  return { busy, start, cancel: action.cancel };
}
