import type { ImportResult } from '#contract/sheets/import';
import type { ImportRequest } from './send-file';

/** Whether the import could overwrite a colleague's edit, or bring back a record that they have deleted. */
export const touchesStored = ({ update }: ImportRequest, { unchanged, needUpdate }: ImportResult) =>
  update || unchanged + needUpdate > 0;

/** New records are only counted, since a default such as the present time differs from one preview to the next. */
const effectOf = ({ added, updated, changedFields, rows }: ImportResult) =>
  JSON.stringify([added, updated, changedFields, rows.filter(({ outcome }) => outcome === 'updated')]);

/** Whether two previews of one request would save the same. */
export const hasSameEffect = (a: ImportResult, b: ImportResult) => effectOf(a) === effectOf(b);
