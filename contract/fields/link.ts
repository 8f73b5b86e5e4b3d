import { id } from '../fields';
import { say } from '../language';
import type { Resource } from '../sync';
import { rootId } from '../tree';
import type { FieldBase, Kind, Repeatable } from './kind';

/** The id of a record of another list, or of this one. */
export interface LinkField extends FieldBase, Repeatable {
  kind: 'link';
  to: Resource;
}

/** The parent of what stands at the top of a tree. */
const topLevel = { en: 'None (top level)', zh: '无（顶级）' };

/** What the kinds whose value is a record's id have in common. `resourceOf` tells where the record is. */
export const referring = <Field>(resourceOf: (field: Field) => Resource): Kind<Field, string> => ({
  schema: () => id,
  empty: () => null,
  storedAs: () => 'text',
  filter: 'equal',
  refersTo: (field) => ({ resource: resourceOf(field) }),
  toCell: (value, field, reader) =>
    value === rootId ? '' : reader.nameOf({ resource: resourceOf(field) }, value),
  toText: (value, field, reader) =>
    value === rootId ? say(topLevel, reader.language) : reader.nameOf({ resource: resourceOf(field) }, value),
});

export const linkKind = referring<LinkField>(({ to }) => to);
