import { useRef, useState } from 'react';
import { uploadTooLarge } from '#contract/files';
import { say } from '#contract/language';
import { limits } from '#contract/limits';
import type { ImportProgress, ImportResult, PlainImportResult } from '#contract/sheets/import';
import { userFileApi } from '#contract/user-files';
import { errorText } from '@/actions/error-text';
import { call } from '@/api/client';
import { Cancelled, Unreachable } from '@/api/errors';
import { isOffered } from '@/api/features';
import { type RequestProgress, requestTimeoutMs } from '@/api/transport';
import { currentLanguage } from '@/i18n/messages';
import { refreshSnapshot, reloadAfter } from '@/sync/when-to-refresh';
import { importMessages } from './messages';
import { type Report, type Roster, sendRoster } from './send-roster';

export type Stage =
  | { name: 'choosing'; error?: string }
  | { name: 'checking' | 'saving'; upload?: RequestProgress; progress?: ImportProgress }
  | { name: 'preview' | 'done'; report: Report }
  | { name: 'plain'; result: PlainImportResult };

const { t } = importMessages;

/** A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile. */
const copyOf = async (file: File) => new File([await file.arrayBuffer()], file.name, { type: file.type });

/** From choosing a file, through its preview, to the result. Another vendor's server has no preview. */
export function useImport(deptId: string | undefined) {
  const [roster, setRoster] = useState<Partial<Roster> & Omit<Roster, 'file'>>({
    encoding: 'utf-8',
    update: false,
    deptId,
  });
  const [stage, setStage] = useState<Stage>({ name: 'choosing' });
  // From every file so far, so that importing the fixed rows does not lose those before them.
  const [newUsers, setNewUsers] = useState<NonNullable<ImportResult['newUsers']>>([]);
  const running = useRef<AbortController>(null);
  const isPlain = !isOffered(userFileApi.progress);

  /** Only the latest run is heard. */
  function begin() {
    running.current?.abort(new Cancelled());
    const { signal } = (running.current = new AbortController());
    function show(next: Stage) {
      if (!signal.aborted) setStage(next);
    }
    const watching = (name: 'checking' | 'saving') => ({
      signal,
      onUpload: (upload: RequestProgress) => show({ name, upload }),
      onProgress: (progress: ImportProgress) => show({ name, progress }),
    });
    return { show, watching };
  }

  async function change(changes: Partial<Roster>) {
    const { show, watching } = begin();
    const { file, ...options } = { ...roster, ...changes };
    setRoster({ ...options, file });
    if (!file || isPlain) return show({ name: 'choosing' });

    show({ name: 'checking' });
    try {
      show({
        name: 'preview',
        report: await sendRoster({ ...options, file }, { dryRun: true, ...watching('checking') }),
      });
    } catch (error) {
      show({ name: 'choosing', error: errorText(error) });
    }
  }

  function refuse(error: string) {
    setRoster({ ...roster, file: undefined });
    begin().show({ name: 'choosing', error });
  }

  async function choose([file, another]: readonly File[]) {
    if (!file) return;
    if (another) return refuse(t('oneFile'));
    if (file.size > limits.uploadBytes) return refuse(say(uploadTooLarge, currentLanguage()));
    const copy = await copyOf(file).catch(() => undefined);
    // The wrong encoding can garble a file without an error, so it is not carried over to the next.
    return copy ? change({ file: copy, encoding: 'utf-8' }) : refuse(t('unreadable'));
  }

  async function confirm() {
    const { file } = roster;
    if (!file) return;
    const { show, watching } = begin();
    show({ name: 'saving' });
    try {
      if (!isPlain) {
        const report = await sendRoster({ ...roster, file }, { dryRun: false, ...watching('saving') });
        setNewUsers([...newUsers, ...(report.newUsers ?? [])]);
        show({ name: 'done', report });
      } else {
        const { signal, onUpload } = watching('saving');
        const options = { signal, onProgress: onUpload, workMs: requestTimeoutMs };
        show({
          name: 'plain',
          result: await call(userFileApi.import, { file, params: {}, query: { deptId } as object }, options),
        });
      }
    } catch (error) {
      show({
        name: 'choosing',
        error: error instanceof Unreachable ? t('outcomeUnknown') : errorText(error),
      });
    }
    refreshSnapshot('users');
    void reloadAfter({ resource: 'users', context: {} });
  }

  /** Ends the wait, and keeps the file and its options. */
  function cancel() {
    const mayHaveArrived = stage.name === 'saving' && stage.upload?.step !== 'sending';
    begin().show({ name: 'choosing', error: t(mayHaveArrived ? 'cancelledLate' : 'cancelled') });
  }

  return {
    /** The server only takes a workbook and counts its rows: it has no CSV, no options and no preview. */
    isPlain,
    cancel,
    roster,
    stage,
    newUsers,
    choose: (files: readonly File[]) => void choose(files),
    change: (changes: Partial<Roster>) => void change(changes),
    confirm: () => void confirm(),
  };
}
