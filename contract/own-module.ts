import type { Wording } from './language';

/** A team's own names start with `app`, which no release of Outpost will use. */
export type OwnResource = `app-${string}`;
export type OwnPermission = `app:${string}`;

export const isOwnResource = (resource: string): resource is OwnResource => resource.startsWith('app-');

/** The words for a team's own kind of record. Its page and the log both use them. */
export interface OwnModule {
  /** Its table has the same name, with underscores. */
  resource: OwnResource;
  plural: Wording;
  /** For the middle of a sentence, as in "Add inspection". */
  noun: Wording;
  /** The field that names a record. */
  namedBy: string;
  /** For each field of its form. */
  labels: Record<string, Wording>;
  /** For the values that are codes. */
  values?: Record<string, Wording>;
}
