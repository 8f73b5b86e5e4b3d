import type { Editable, Feed } from '@/manage/collection';
import { type Entry, formOf } from '@/offline/outbox/entry';
import { syncMessages } from './messages';

export type Catalogue = ReturnType<typeof catalogue>;

/** Finds the kind of record that an outbox entry is about. There may be none: an entry outlasts its collection. */
export function catalogue(editables: readonly Editable[], feeds: readonly Feed[]) {
  const find = ({ resource }: Entry) => editables.find(({ collection }) => collection.resource === resource);

  function headline(entry: Entry) {
    const feed = feeds.find(({ resource }) => resource === entry.resource);
    if (feed) return feed.headline(entry);
    if (entry.isFinal) return entry.label;
    const collection = find(entry)?.collection;
    if (!collection) return syncMessages.t(`${entry.action}Unknown`, { name: entry.label });
    if (entry.sets) return collection.calls?.headline(entry) ?? entry.label;
    // Named by its values and not its stored label, which may come from an edit that has since been undone.
    const form = entry.action === 'delete' ? entry.body.base : formOf(entry);
    return `${collection.messages.t(entry.action)} ${form ? collection.nameOf(form) : entry.label}`;
  }

  return {
    collectionOf: (entry: Entry) => find(entry)?.collection,
    formOf: (entry: Entry) => find(entry)?.Form,
    /** Such as "Edit user Diego Rivas". */
    headline,
  };
}
