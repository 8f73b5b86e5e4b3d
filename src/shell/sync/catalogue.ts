import type { Editable } from '@/manage/collection';
import type { Entry } from '@/offline/entry';

export type Catalogue = ReturnType<typeof catalogue>;

/** Finds the kind of record that an outbox entry is about. */
export function catalogue(editables: readonly Editable[]) {
  function of({ resource }: Entry) {
    const found = editables.find(({ collection }) => collection.resource === resource);
    if (!found) throw new Error(`No collection is registered for ${resource}`);
    return found;
  }
  return {
    of,
    /** Such as "Edit user Diego Rivas". */
    headline: (entry: Entry) => `${of(entry).collection.messages.t(entry.action)} ${entry.label}`,
  };
}
