// What a record type's key gives its name to.

/** Its collection, in `/sync`, the log and the device's storage. */
export type TypeResource = `records:${string}`;
export type TypePermission = `record:${string}`;

const prefix = 'records:';

export const resourceOfType = (key: string): TypeResource => `${prefix}${key}`;
export const isTypeResource = (resource: string): resource is TypeResource => resource.startsWith(prefix);
export const keyOfResource = (resource: TypeResource) => resource.slice(prefix.length);

/** What can be granted on every type. One with a workflow also has `assign`, and an action for each step. */
export const basicActions = ['query', 'add', 'edit', 'delete', 'import', 'export'] as const;

export const permissionOfType = (key: string, action: string): TypePermission => `record:${key}:${action}`;
export const isTypePermission = (perm: string): perm is TypePermission => perm.startsWith('record:');
