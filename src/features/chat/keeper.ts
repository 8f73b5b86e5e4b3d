import { create } from 'zustand';
import { chatApi, type ChatMessage } from '#contract/chat';
import { codes } from '#contract/codes';
import { limits } from '#contract/limits';
import { call } from '@/api/client';
import { ApiError, isTransient } from '@/api/errors';
import { backlog } from '@/offline/backlog';
import { noteExcerpt, storedReads } from '@/offline/device';
import { coalesce } from '@/offline/job';
import type { Read } from '@/offline/stored-reads';
import { keepAvatars } from '@/sync/images/avatars';
import { latestOf, revisionOf, type Room, withEarlier, withEvents, withoutExpired } from './room';

const storageKey = ['chat', 'room'];
const earlierAtOnce = 50;

interface RoomState {
  read: Read<Room> | undefined;
  /** Why the last attempt to catch up failed. */
  error: unknown;
  /** The user has scrolled back, so old messages must not be let go of. */
  isBrowsing: boolean;
}

const unopened: RoomState = { read: undefined, error: undefined, isBrowsing: false };
export const useRoom = create<RoomState>(() => unopened);

/** Fetches only the gap, unless that is longer than what a device keeps, or the server no longer has its start. */
async function caughtUp(room: Room | undefined, signal: AbortSignal): Promise<Room> {
  const fetch = (after?: string) =>
    call(chatApi.history, { query: { after, limit: limits.chatPage } }, { signal });
  if (!room?.cursor) return fetch();
  try {
    const gap = await fetch(room.cursor);
    return gap.more ? await fetch() : withoutExpired(withEvents(room, gap.list), gap.keptSince);
  } catch (error) {
    if (error instanceof ApiError && error.code === codes.conflict) return fetch();
    throw error;
  }
}

/** Keeps the room current, in this tab and on the device, until `signal` ends it. */
export function keepRoom(signal: AbortSignal) {
  let token = storedReads.token();
  let queue: Promise<unknown> = storedReads.find<Room>(storageKey).then((read) => read && show(read));
  /** No event tells of a sender's new name or photo, so each start fetches the stored messages again. */
  let isRenewed = false;
  signal.addEventListener('abort', () => useRoom.setState(unopened));

  /** One step at a time, so that a removal cannot slip past a page that is on its way. */
  function inTurn(step: (held: Read<Room> | undefined) => Promise<void> | void) {
    const done = queue.then(() => (signal.aborted ? undefined : step(useRoom.getState().read)));
    queue = done.catch(() => undefined);
    return done;
  }

  function show(read: Read<Room>) {
    if (signal.aborted) return;
    useRoom.setState({ read, error: undefined });
    noteExcerpt('chat', { count: latestOf(read.data).list.length, at: read.at });
  }

  const store = coalesce(async () => {
    const { read } = useRoom.getState();
    if (read) await storedReads.keep(await token, { ...read, data: latestOf(read.data), key: storageKey });
  });

  function advance(room: Room, seen: number) {
    if (signal.aborted) return;
    show({ data: useRoom.getState().isBrowsing ? room : latestOf(room), seen, at: Date.now() });
    void store();
    keepAvatars(
      room.list.map(({ sender }) => sender),
      signal,
    );
  }

  const fetchMissed = coalesce(async () => {
    try {
      await inTurn(async (held) => {
        const { seen } = await (token = storedReads.token());
        advance(await caughtUp(isRenewed ? held?.data : undefined, signal), seen);
        isRenewed = true;
      });
    } catch (error) {
      if (!signal.aborted) useRoom.setState({ error });
      if (isTransient(error)) throw error;
    }
  });
  const catchUp = () => backlog.fetch('chat', 'outdated', fetchMissed);

  return {
    catchUp,

    /** The next event needs no request. A later one shows that something was missed. */
    hear: (message: ChatMessage) =>
      void inTurn((held) => {
        if (!held || message.revision > revisionOf(held.data) + 1) void catchUp();
        else if (message.revision > revisionOf(held.data))
          advance(withEvents(held.data, [message]), held.seen);
      }),

    loadEarlier: () =>
      inTurn(async (held) => {
        if (!held?.data.more) return;
        const query = { before: held.data.list[0]?.position, limit: earlierAtOnce };
        show({ ...held, data: withEarlier(held.data, await call(chatApi.history, { query }, { signal })) });
      }),
  };
}
