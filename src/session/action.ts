import { createStore } from 'zustand/vanilla';
import { receiptApi } from '#contract/receipts';
import { call, credentials } from '@/api/client';
import { Cancelled, isTransient } from '@/api/errors';
import { pause } from '@/api/pause';
import type { UnansweredWrites } from '@/api/repeat-writes';
import type { RequestProgress } from '@/api/transport';

/** What an action hands to each of its calls: `call(endpoint, input, options)`. */
export interface ActionOptions {
  signal: AbortSignal;
  /** With no argument: nothing is under way any more that could be cancelled. */
  onProgress: (progress?: RequestProgress) => void;
  unanswered: UnansweredWrites;
}

export interface ActionState {
  busy: boolean;
  /** Set from the first call on. Until then there is nothing to cancel. */
  progress?: RequestProgress;
}

const askAgainMs = 5000;

/** Resolves with nothing if the server will never say, as when the session has ended. */
async function withdraw(key: string, owner: string | undefined, signal: AbortSignal) {
  for (;;) {
    try {
      return await call(receiptApi.withdraw, { body: { key } }, { signal, owner });
    } catch (error) {
      if (!isTransient(error)) return undefined;
    }
    await pause(askAgainMs, signal).catch(() => undefined);
  }
}

/** Something that a user does which needs the server. They may cancel it, and run it again. */
export function createAction() {
  const store = createStore<ActionState>(() => ({ busy: false }));
  const unanswered: UnansweredWrites = new Map();
  let latest = new AbortController();

  function cancel() {
    latest.abort(new Cancelled());
    store.setState({ busy: false }, true);
  }

  async function run<T>(work: (options: ActionOptions) => Promise<T>) {
    cancel();
    const { signal } = (latest = new AbortController());
    function show(state: ActionState) {
      if (!signal.aborted) store.setState(state, true);
    }
    show({ busy: true });
    try {
      return await work({ signal, unanswered, onProgress: (progress) => show({ busy: true, progress }) });
    } finally {
      show({ busy: false });
    }
  }

  /**
   * After a run, asks the server what became of the writes that it left unanswered, for as long as that takes. Those
   * that have not arrived are called off. Resolves with nothing if there were none, or if another run takes over.
   */
  async function findOut(): Promise<'done' | 'notDone' | undefined> {
    const open = [...unanswered].filter(([, write]) => !write.done);
    const owner = credentials.current()?.userId;
    if (open.length === 0 || store.getState().busy) return undefined;

    const { signal } = (latest = new AbortController());
    for (const [text, write] of open) {
      const answer = await withdraw(write.key, owner, signal);
      if (!answer) return undefined;
      if (answer.done) write.done = { result: answer.result };
      else unanswered.delete(text);
    }
    return open.some(([, write]) => write.done) ? 'done' : 'notDone';
  }

  return { store, run, cancel, findOut };
}
