import type { Field } from '../fields/kinds';
import type { Text } from '../language';
import type { Permission } from '../permissions';
import type { Resource } from '../sync';

type Direction = 'ASC' | 'DESC';

/** A list of records, said once. Checks, search, order, merging, the log and the page all follow from it. */
export interface Description {
  /** Its table has the same name, with underscores. */
  resource: Resource;
  /** The permission to list it, which also shows its values in the log. */
  access: Permission;
  /** In the plural, as the menu and the log's filter have it. */
  name: Text;
  /** For the middle of a sentence, as in "Add vehicle". */
  noun: Text;
  /** Those of its form, in the order in which the form and the log show them. */
  fields: readonly Field[];
  /** Fields of a row that the server works out. Every row also has `createTime` and `updateTime`. */
  derived?: readonly Field[];
  /** Fields that it once had. The log holds their values, and a queued write may still bring them. */
  archived?: readonly Field[];
  /** The field that names a record. */
  titleField: string;
  /** The field whose value, if it has one, stands in for that name in English. */
  englishTitleField?: string;
  /** Until a reader sorts the list. Without it, the newest come first. */
  order?: { field: string; direction: Direction };
  /** For a sort by one of these fields, the field that settles its ties before the id does. */
  thenBy?: Readonly<Record<string, string>>;
  /** A record belongs to whoever made it and to their department, and data scope decides who sees it. */
  scoped?: boolean;
  /** A write may bring fields that the list does not have, which are ignored. Only for calls released that way. */
  ignoresUnknownFields?: boolean;
}
