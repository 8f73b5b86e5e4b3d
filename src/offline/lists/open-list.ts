import type { Entry } from '../outbox/entry';
import { changesAfter, type Identified } from '../overlay';
import { keptIfSame, type Replica } from '../replica';
import { contentOf } from './chunk';
import { type Head, isSamePosition } from './head';
import { createListInMemory, type ListInMemory } from './list-in-memory';
import { type Follower, followLog } from './read-log';
import { shownPagesIn } from './shown-pages';
import { sharedTask } from './slices';
import type { SnapshotStore } from './snapshot-store';

export interface ListWiring {
  snapshots: SnapshotStore;
  replica: Replica;
  /** Storage has failed to give a list that it should have. */
  onUnreadable?: (resource: string, error: unknown) => void;
}

/** `head` is that of the rows which `list` holds. */
export type Question<Row extends Identified, Answer> = (
  list: ListInMemory<Row>,
  head: Head,
) => Answer | Promise<Answer>;

export type OpenList<Row extends Identified> = ReturnType<typeof openList<Row>>;

/** A list that this tab holds in memory. It reads the rows for the first question, and catches up before each. */
export function openList<Row extends Identified>(resource: string, wiring: ListWiring) {
  const { snapshots, replica, onUnreadable } = wiring;
  const closing = new AbortController();
  let list = createListInMemory<Row>(closing.signal);
  /** Of the last reading that reached the end of the log. */
  let head: Head | undefined;
  /** Absent if rows have come in beneath them since. */
  let laid: readonly Entry[] | undefined;

  /** The first answer waits for the rows to be read and then sorted, which takes as long again. */
  let hasAnswered = false;

  const follower: Follower = {
    position: undefined,
    clear() {
      list = createListInMemory(closing.signal);
      head = laid = undefined;
    },
    apply(text) {
      laid = undefined;
      return list.apply(contentOf(text));
    },
  };

  async function catchUp() {
    const latest = replica.store.getState().heads[resource];
    const hasRows = head && head.copy === latest?.copy && head.last >= latest.last;
    try {
      if (!hasRows) head = await followLog(snapshots, resource, follower, closing.signal);
      else if (head?.last === latest.last && latest.seen >= head.seen) head = latest;
    } catch (error) {
      // What has been read before still serves.
      if (!closing.signal.aborted) onUnreadable?.(resource, error);
    }
    if (!head) return;
    const changes = changesAfter(head.seen, resource, replica.store.getState());
    if (laid && keptIfSame(laid, changes) === laid) return;
    await list.layOver(changes);
    laid = changes;
  }

  const readShown = () => ({
    position: replica.store.getState().heads[resource],
    pages: snapshots.read(resource, shownPagesIn).catch(() => []),
  });
  let shown = readShown();
  // Those go first, so that they are on screen while the rows are read.
  let queue: Promise<unknown> = shown.pages;

  return {
    isRead: () => head !== undefined,

    answered: () => queue,

    /** As they are stored now, with how many confirmed changes they hold; none once the list itself has answered. */
    async shownPages() {
      const latest = replica.store.getState().heads[resource];
      if ((head && hasAnswered) || !latest) return [];
      if (!isSamePosition(shown.position, latest)) shown = readShown();
      return (await shown.pages).map((page) => ({ ...page, seen: latest.seen }));
    },

    allIfKnown: () => (head?.state === 'complete' && laid ? list.allIfKnown() : undefined),

    /** Questions take turns, so none sees a list that is half changed. No answer unless the list is complete. */
    ask<Answer>(question: Question<Row, Answer>, signal?: AbortSignal) {
      const answer = queue.then(async () => {
        signal?.throwIfAborted();
        await catchUp();
        if (head?.state !== 'complete') return undefined;
        const given = await question(list, head);
        hasAnswered = true;
        return given;
      });
      queue = answer.catch(() => undefined);
      // Several hooks of a page wait for the same rows. Answered one by one, each would have React draw the page again.
      const timed = head ? answer : answer.finally(sharedTask);
      return timed.catch((error: unknown) => (closing.signal.aborted ? undefined : Promise.reject(error)));
    },

    close: () => closing.abort(),
  };
}
