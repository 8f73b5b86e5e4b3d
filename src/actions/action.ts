import { createStore } from 'zustand/vanilla';
import { call, credentials } from '@/api/client';
import type { CallOptions } from '@/api/create-client';
import { earlyCalls } from '@/api/early-calls';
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

/** Something that a user does which needs the server. They may cancel it, and run it again. */
export function createAction() {
  const store = createStore<ActionState>(() => ({ busy: false }));
  const unanswered: UnansweredWrites = new Map();
  let latest = new AbortController();
  /** Who ran it. The server knows the key of a write only under its sender's name. */
  let owner: string | undefined;

  function cancel() {
    latest.abort(new Cancelled());
    store.setState({ busy: false }, true);
  }

  async function run<T>(work: (options: ActionOptions) => Promise<T>) {
    cancel();
    owner = credentials.current()?.userId;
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
   * Asks the server what became of the writes that are unanswered. Those that have not arrived are called off.
   * Resolves with nothing if there were none, or if it will never say, as when the session has ended.
   */
  async function settle(options: CallOptions): Promise<'done' | 'notDone' | undefined> {
    const open = [...unanswered].filter(([, write]) => !write.done);
    if (open.length === 0) return undefined;
    try {
      for (const [text, write] of open) {
        const answer = await call(earlyCalls.withdraw, { body: { key: write.key } }, options);
        if (answer.done) write.done = { result: answer.result };
        else unanswered.delete(text);
      }
    } catch (error) {
      if (isTransient(error) || error instanceof Cancelled) throw error;
      return undefined;
    }
    return open.some(([, write]) => write.done) ? 'done' : 'notDone';
  }

  /** After a run, tries `settle` for as long as that takes, or until another run takes over. */
  async function findOut() {
    if (store.getState().busy) return undefined;
    const { signal } = (latest = new AbortController());
    while (!signal.aborted) {
      try {
        return await settle({ signal, owner });
      } catch {
        await pause(askAgainMs, signal).catch(() => undefined);
      }
    }
    return undefined;
  }

  return { store, run, cancel, settle, findOut };
}
