import { changedFields, type Entry } from './entry';

/** Saves unsent changes as a JSON file, so that they can be read, or redone by hand, without the console. */
export function downloadChanges(entries: readonly Entry[]) {
  const changes = entries.map((entry) => ({
    madeAt: new Date(entry.madeAt).toISOString(),
    action: entry.action,
    resource: entry.resource,
    name: entry.label,
    id: entry.recordId,
    ...entry.context,
    set: changedFields(entry),
    before: entry.body.base,
    parked: entry.parked,
  }));
  const file = new Blob([JSON.stringify({ format: 'outpost-unsent-changes/1', changes }, null, 2)], {
    type: 'application/json',
  });
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(file),
    download: 'outpost-unsent-changes.json',
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
