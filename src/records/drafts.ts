// What has been typed into a record's form, or as a comment, and not yet saved. It outlasts the page and the session.
import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { Values } from '#contract/fields/values';
import type { VersionedType } from '#contract/records/definition';
import { database } from '@/offline/device';
import { withRoom } from '@/offline/history/room';
import { draftPrefix } from '@/offline/stored-reads';
import { useSession } from '@/session/session';

export interface StoredDraft {
  /** The id of its record, which may be new. */
  id: string;
  typeKey: string;
  /** The device keeps only the latest version of a type, which may lack some of these fields by now. */
  typedIn: VersionedType;
  /** The record's title as typed so far, which may be empty. */
  title: string;
  /** As the inputs hold them, unchecked. */
  values: Values;
  /** The form as its editor first saw it; absent for a new record. */
  base?: Values | undefined;
  savedAt: number;
}

/** Counts this tab's writes, so that lists of drafts follow them. */
const useWrites = create(() => 0);
const noteWrite = () => useWrites.setState((count) => count + 1, true);

const keyOf = (id: string) => `${draftPrefix}${useSession.getState().me.userId}:${id}`;

export async function storeDraft(draft: StoredDraft) {
  const key = keyOf(draft.id);
  await withRoom(database, () =>
    database.transact(['keyval'], 'readwrite', (store) => store('keyval').put(draft, key)),
  );
  noteWrite();
}

export async function discardDraft(id: string) {
  const key = keyOf(id);
  await database.transact(['keyval'], 'readwrite', (store) => store('keyval').delete(key));
  noteWrite();
}

/** The user's drafts, the latest first. None where storage fails: a form must open all the same. */
export async function listDrafts() {
  const range = IDBKeyRange.bound(keyOf(''), keyOf('\uffff'));
  const drafts = await database
    .transact(['keyval'], 'readonly', (store) => store('keyval').getAll(range))
    .catch(() => []);
  return (drafts as StoredDraft[]).toSorted((a, b) => b.savedAt - a.savedAt);
}

export function useDrafts() {
  const writes = useWrites();
  const [read, setRead] = useState({ writes: -1, drafts: [] as readonly StoredDraft[] });
  useEffect(() => {
    void listDrafts().then((drafts) => setRead((last) => (last.writes > writes ? last : { writes, drafts })));
  }, [writes]);
  return read.drafts;
}

/** Outside the range of the user's forms. */
const commentKey = (recordId: string) =>
  `${draftPrefix}comment:${useSession.getState().me.userId}:${recordId}`;

/** Stores the comment that the user is typing on a record. An empty one is removed. */
export async function storeComment(recordId: string, text: string) {
  const key = commentKey(recordId);
  await withRoom(database, () =>
    database.transact(['keyval'], 'readwrite', async (store) => {
      await (text ? store('keyval').put(text, key) : store('keyval').delete(key));
    }),
  );
}

export async function storedComment(recordId: string) {
  const key = commentKey(recordId);
  const text: unknown = await database.transact(['keyval'], 'readonly', (store) => store('keyval').get(key));
  return typeof text === 'string' ? text : '';
}
