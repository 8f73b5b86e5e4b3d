import { kindOf } from '../fields/kinds';
import type { RecordType } from '../records/record-type';
import { filesOfType, type ListFiles } from './list-files';

/** A type's export as a zip with its files. Its spreadsheet also has a column for each field that holds them. */
export function archiveOfType(type: RecordType): ListFiles {
  const plain = filesOfType(type);
  return {
    ...plain,
    exported: [...plain.exported, ...type.fields.filter((field) => kindOf(field).holdsFiles)],
    api: { ...plain.api, export: { ...plain.api.export, path: `/records/${type.key}/files/export` } },
  };
}
