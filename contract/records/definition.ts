import type { Field } from '../fields/kinds';
import type { LinkField } from '../fields/link';
import type { Text } from '../language';
import type { Description } from './description';
import type { Workflow } from './workflow';

/** A field as a type's definition has it. A link names its target by that type's key. */
export type TypeField = (Exclude<Field, LinkField> | (Omit<LinkField, 'to'> & { to: string })) & {
  /** It is no longer asked for or shown. Its values are kept, and come back with it. */
  archived?: boolean;
  /** The id of the section in which the form and the record's page show it. */
  section?: string;
};

export interface Section {
  id: string;
  label: Text;
}

/**
 * Which records a device keeps; without any of these, all that its user may see. `open` and `days` add up, and `mine`
 * narrows the result. Open work that is assigned to the user, or waits for their approval, is always kept.
 */
export interface Keep {
  /** Those that the user made or is assigned. */
  mine?: boolean;
  /** Those that are not in a closed state. */
  open?: boolean;
  /** Those that were changed in so many days. */
  days?: number;
}

/** A kind of record, as plain data. It gets its calls, permissions, list, form and page from this alone. */
export interface TypeDefinition extends Pick<Description, 'name' | 'titleField' | 'order'> {
  /** Its calls and permissions are named after it, so it never changes. */
  key: string;
  /** For the middle of a sentence, as in "Add vehicle". Without it, "record". */
  noun?: Text;
  /** The line below the page's title. */
  about?: Text;
  /** One of those that the menu editor offers. */
  icon?: string;
  /** What its records' numbers start with, as F does in F-1024. Without it, the key's first letter. */
  prefix?: string;
  fields: readonly TypeField[];
  /** In the order in which they are shown. Fields that name none come before them all. */
  sections?: readonly Section[];
  workflow?: Workflow;
  keep?: Keep;
  /** All who may list the records see all of them, whatever their data scope. Changing one still goes by scope. */
  shared?: boolean;
  /** It takes no new forms, but still what devices had queued. Its records can be read and exported. */
  archived?: boolean;
}

export const iconOf = ({ icon }: TypeDefinition) => icon || 'clipboard';

/** A definition as the server keeps it. Each save makes a new version, and none ever changes. */
export interface VersionedType {
  definition: TypeDefinition;
  version: number;
}
