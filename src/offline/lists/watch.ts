import { coalesce } from '../job';
import { changesAfter } from '../overlay';
import { keptIfSame, type ReplicaState } from '../replica';
import { isSamePosition } from './head';
import type { Lists } from './lists';

/** A question about one list. It resolves with nothing if the device cannot answer it. */
export type Ask<Answer> = (lists: Lists, signal: AbortSignal) => Promise<Answer | undefined>;

/** Whether a list shows the same rows in both states. */
function isUnchanged(resource: string, now: ReplicaState, before: ReplicaState) {
  const [head, oldHead] = [now.heads[resource], before.heads[resource]];
  if (!isSamePosition(head, oldHead)) return false;
  if (head?.seen === oldHead?.seen && now.entries === before.entries && now.confirmed === before.confirmed)
    return true;
  const laid = changesAfter(oldHead?.seen ?? 0, resource, before);
  return keptIfSame(laid, changesAfter(head?.seen ?? 0, resource, now)) === laid;
}

/** Asks now, and again whenever the list changes, until the returned function is called. */
export function watchList<Answer>(
  lists: Lists,
  resource: string,
  ask: Ask<Answer>,
  onAnswer: (answer: Answer | undefined) => void,
) {
  const stopping = new AbortController();
  const { signal } = stopping;
  let isAnswered = true;

  const askAgain = coalesce(async () => {
    const answer = await ask(lists, signal).catch((error: unknown) => {
      // The list then comes from the server.
      if (!signal.aborted) console.error(`Could not read the list of ${resource}`, error);
      return undefined;
    });
    isAnswered = answer !== undefined;
    if (!signal.aborted) onAnswer(answer);
  });

  const unsubscribe = lists.subscribe((now, before) => {
    // A sync that was stored shows that storage works again.
    if (!isUnchanged(resource, now, before) || (!isAnswered && now.heads !== before.heads)) void askAgain();
  });
  void askAgain();
  return () => {
    stopping.abort();
    unsubscribe();
  };
}
