import { saveFile } from '@/api/save-file';
import { changedFields, type Entry } from './entry';
import { timeOf } from './made-at';

/** Saves unsent changes as a JSON file, so that they can be read, or redone by hand, without the console. */
export function downloadChanges(entries: readonly Entry[]) {
  const changes = entries.map((entry) => ({
    madeAt: new Date(timeOf(entry)).toISOString(),
    action: entry.action,
    resource: entry.resource,
    name: entry.label,
    id: entry.recordId,
    ...entry.context,
    set: changedFields(entry),
    before: entry.body.base,
    parked: entry.parked,
  }));
  const text = JSON.stringify({ format: 'outpost-unsent-changes/1', changes }, null, 2);
  saveFile(new File([text], 'outpost-unsent-changes.json', { type: 'application/json' }));
}
