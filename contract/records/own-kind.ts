import type { Field } from '../fields/kinds';
import type { OwnModule } from '../own-module';
import type { Permission } from '../permissions';
import type { Resource } from '../sync';
import type { RecordKind } from './registry';

/** The log shows the ids in fields of these names by name. */
const usualLinks: Partial<Record<string, Resource>> = {
  deptId: 'departments',
  roleIds: 'roles',
  targetUserIds: 'users',
};

/** The kind of record of a module that has no description, only labels. `access` is the permission to list it. */
export function kindOfModule(module: OwnModule, access: Permission | undefined): RecordKind {
  const { resource, plural, noun, namedBy, labels, values = {} } = module;
  const options = Object.entries(values).map(([value, label]) => ({ value, label }));
  const fields = Object.entries(labels).map(([id, label]): Field => {
    const to = id === 'parentId' ? resource : usualLinks[id];
    return to ? { id, label, kind: 'link', to } : { id, label, kind: 'choice', options };
  });
  return { resource, name: plural, noun, titleField: namedBy, fields, ...(access && { access }) };
}
