import { createStore } from 'zustand';
import type { Values } from '#contract/fields/values';
import { uploadTooLarge } from '#contract/files';
import { type Language, say } from '#contract/language';
import { limits } from '#contract/limits';
import type { ImportProgress, ImportResult, PlainImportResult } from '#contract/sheets/import';
import { errorText } from '@/actions/error-text';
import { ApiError, Cancelled, isTransient, mustWait, Unreachable } from '@/api/errors';
import { isOffered } from '@/api/features';
import { pause } from '@/api/pause';
import type { RequestProgress } from '@/api/transport';
import { currentLanguage } from '@/i18n/messages';
import { fitting } from './decisions';
import {
  type Draft,
  type IsOnOffer,
  isSameRequest,
  type ReadDraft,
  requestOf,
  stillValid,
  undecided,
  withColumns,
  worthKeeping,
} from './draft';
import { hasSameEffect, touchesStored } from './effect';
import { copyOf } from './kept-file';
import { importMessages } from './messages';
import { recall, remember } from './remembered';
import {
  checkFile,
  type Destination,
  importFile,
  importPlainly,
  type ImportRequest,
  type Report,
} from './send-file';

export interface ImportState {
  draft?: Draft | undefined;
  /** The latest answer about the draft's file. It stays on screen while the next is on its way. */
  preview?: ImportResult | undefined;
  /** What would be imported, while `preview` is the answer to the draft as it stands. */
  previewed?: ImportRequest | undefined;
  /** From the press on Import until it has ended, however. */
  isConfirmed?: boolean;
  /** Whether Import was held back, because `preview` is no longer what the user had seen. */
  isOvertaken?: boolean;
  work?: { name: 'checking' | 'saving'; upload?: RequestProgress; progress?: ImportProgress } | undefined;
  failure?: { text: string; isOfEncoding?: boolean; mayHaveSaved?: boolean } | undefined;
  outcome?: { report: Report } | { plain: PlainImportResult } | undefined;
  /** Whether any file has had a preview. The dialog then keeps its width, so that no click lands beside it. */
  hasPreviewed?: boolean;
  /** Whether closing would lose decisions. */
  isEdited?: boolean;
}

interface Options extends Destination {
  /** The defaults that every file starts with. */
  starting: Values;
  isOnOffer: IsOnOffer;
  /** The state to start in. */
  resumed?: ImportState | undefined;
  /** Rows may have been saved. There is no report if the server gave none. */
  onSaved: (report: Report | undefined) => void;
}

export type ImportStore = ReturnType<typeof createImport>;

/** Every check sends the whole file, so changes that follow each other more quickly share one. */
const settleMs = 400;

const mostSetAside = 10;

const { t } = importMessages;

/** From choosing a file, through its previews, to the result. */
export function createImport({ starting, isOnOffer, onSaved, resumed = {}, ...into }: Options) {
  const state = createStore<ImportState>(() => resumed);
  const { getState: get, setState: set } = state;
  const { imported: fields, api, list } = into.files;
  const listName = [list.resource, ...Object.values(into.params)].join('/');
  const isPlain = !isOffered(api.progress);
  let running = new AbortController();
  let shown: ReadDraft[] = [];
  let checkedIn: Language | undefined;

  /** Before the draft gives way to another file or sheet, so that coming back to it loses nothing. */
  function setAside() {
    const { draft } = get();
    if (!draft?.headings) return;
    // Each holds its file.
    shown = [{ ...draft, headings: draft.headings }, ...shown].slice(0, mostSetAside);
  }

  /** Ends whatever is on its way, so that only the latest answer is heard. */
  function restart(next: ImportState) {
    running.abort(new Cancelled());
    running = new AbortController();
    const ended = { previewed: undefined, work: undefined, failure: undefined, outcome: undefined };
    set({ ...ended, isConfirmed: false, isOvertaken: false, ...next });
    return running.signal;
  }

  const watching = (name: 'checking' | 'saving', signal: AbortSignal) => ({
    signal,
    onUpload: (upload: RequestProgress) => signal.aborted || set({ work: { name, upload } }),
    onProgress: (progress: ImportProgress) => signal.aborted || set({ work: { name, progress } }),
  });

  function recallValid(headings: string[]) {
    const recalled = recall(listName, headings);
    return recalled && stillValid(recalled, fields, isOnOffer);
  }

  /** `instead` is tried if the server refuses this draft. */
  async function check(
    draft: Draft,
    { afterMs = 0, instead }: { afterMs?: number; instead?: Draft } = {},
  ): Promise<void> {
    const request = isPlain ? undefined : requestOf(draft, fields);
    const signal = restart({ draft, work: request && { name: 'checking' } });
    if (!request) return;
    checkedIn = currentLanguage();
    try {
      await pause(afterMs, signal);
      const preview = await checkFile(into, request, watching('checking', signal));
      signal.throwIfAborted();
      const now = get().draft ?? draft;
      const isRead = now.headings || preview.columns.length === 0;
      const next = isRead ? now : withColumns(now, preview, { shown, recall: recallValid, starting });
      if (!isSameRequest(request, requestOf(next, fields)))
        return await check(next, {
          instead: { ...now, headings: next.headings, columns: fitting(now.columns, preview) },
        });
      set({ draft: next, preview, previewed: request, work: undefined, hasPreviewed: true });
    } catch (error) {
      if (signal.aborted) return;
      const isRefused = error instanceof ApiError && !isTransient(error);
      if (isRefused && instead) return check(instead);
      const isOfEncoding = isRefused && 'encoding' in error.fields;
      set({ work: undefined, failure: { text: errorText(error), isOfEncoding } });
    }
  }

  function change(changes: Partial<Draft>) {
    const { draft, failure } = get();
    if (!draft) return;
    const next = { ...draft, ...changes };
    set({ draft: next, isEdited: true });
    if (failure || !isSameRequest(requestOf(draft, fields), requestOf(next, fields)))
      void check(next, { afterMs: settleMs });
  }

  async function choose([file, another]: readonly File[]) {
    if (!file) return;
    const { draft } = get();
    setAside();
    const refuse = (text: string) =>
      void restart({ draft: undefined, preview: undefined, failure: { text } });
    if (another) return refuse(t('oneFile'));
    if (file.size > limits.uploadBytes) return refuse(say(uploadTooLarge, currentLanguage()));

    const signal = restart({ preview: undefined, work: { name: 'checking' } });
    const copy = await copyOf(file).catch(() => undefined);
    if (signal.aborted) return;
    if (!copy) return refuse(t('unreadable'));
    // The wrong encoding can garble a file without an error, so it is not carried over to the next.
    await check({ file: copy, encoding: 'utf-8', update: draft?.update ?? false, ...undecided(starting) });
  }

  /** Checks once more, since a colleague may have changed the records while the preview was being read. */
  async function stillHolds(request: ImportRequest, seen: ImportResult) {
    const signal = restart({ work: { name: 'checking' }, previewed: request, isConfirmed: true });
    try {
      const preview = await checkFile(into, request, watching('checking', signal));
      signal.throwIfAborted();
      if (hasSameEffect(preview, seen)) return true;
      restart({ preview, previewed: request, isOvertaken: true });
    } catch (error) {
      if (!signal.aborted) restart({ failure: { text: errorText(error) } });
    }
    return false;
  }

  async function confirm() {
    const { draft, preview, previewed, work } = get();
    if (!draft || work || !(isPlain || previewed)) return;
    if (previewed && preview && touchesStored(previewed, preview) && !(await stillHolds(previewed, preview)))
      return;
    const signal = restart({ work: { name: 'saving' }, isConfirmed: true });
    const saving = watching('saving', signal);
    try {
      const report = previewed && (await importFile(into, previewed, saving));
      const outcome = report
        ? { report }
        : { plain: await importPlainly(into, draft.file, starting, saving) };
      if (draft.headings) remember(listName, draft.headings, worthKeeping(draft, starting));
      if (!signal.aborted) restart({ outcome, preview: undefined, isEdited: false });
      onSaved(report);
    } catch (error) {
      if (!signal.aborted) {
        const text = error instanceof Unreachable ? t('outcomeUnknown') : errorText(error);
        restart({ failure: { text, mayHaveSaved: isTransient(error) && !mustWait(error) } });
      }
      if (get().failure?.mayHaveSaved) onSaved(undefined);
    }
  }

  function checkAgain() {
    const { draft } = get();
    if (draft) void check(draft);
  }

  return {
    state,
    /** The server only takes a workbook and counts its rows: it has no CSV, no options and no preview. */
    isPlain,
    choose: (files: readonly File[]) => void choose(files),
    /** Starts with a file whose columns have been decided elsewhere. */
    begin: (draft: ReadDraft) => void check(draft),
    change,
    /** For a change after which the file may have other columns. */
    reread: (changes: Pick<Partial<Draft>, 'encoding' | 'sheet' | 'headerRow'>) => {
      setAside();
      change({ ...changes, headings: undefined });
    },
    backToGuesses: () => change({ ...undecided(starting), isRecalled: false }),
    checkAgain,
    /** The server has put much of a preview into words. */
    followLanguage: (language: Language) => {
      const { preview, failure, isConfirmed } = get();
      if (preview && !failure && !isConfirmed && language !== checkedIn) checkAgain();
    },
    confirm: () => void confirm(),
    /** Ends the wait, and keeps the file and the decisions. */
    cancel: () => {
      const { work } = get();
      const mayHaveSaved = work?.name === 'saving' && work.upload?.step !== 'sending';
      restart({ failure: { text: t(mayHaveSaved ? 'cancelledLate' : 'cancelled'), mayHaveSaved } });
    },
  };
}
