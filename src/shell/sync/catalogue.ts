import type { Editable, Feed } from '@/manage/collection';
import { type Entry, formOf } from '@/offline/entry';

export type Catalogue = ReturnType<typeof catalogue>;

/** Finds the kind of record that an outbox entry is about. */
export function catalogue(editables: readonly Editable[], feeds: readonly Feed[]) {
  const find = ({ resource }: Entry) => editables.find(({ collection }) => collection.resource === resource);

  function of(entry: Entry) {
    const found = find(entry);
    if (!found) throw new Error(`No collection is registered for ${entry.resource}`);
    return found;
  }

  /** Named by its values and not its stored label, which may come from an edit that has since been undone. */
  function headlineOf(entry: Entry) {
    const { collection } = of(entry);
    const form = entry.action === 'delete' ? entry.body.base : formOf(entry);
    return `${collection.messages.t(entry.action)} ${form ? collection.nameOf(form) : entry.label}`;
  }

  return {
    /** For an entry that has a form: one in conflict, or being fixed. */
    of,
    collectionOf: (entry: Entry) => find(entry)?.collection,
    /** Such as "Edit user Diego Rivas". */
    headline: (entry: Entry) =>
      feeds.find(({ resource }) => resource === entry.resource)?.headline(entry) ?? headlineOf(entry),
  };
}
