import type { OwnPermission } from './own-module';

type Crud = 'query' | 'add' | 'edit' | 'delete';

export type Permission =
  | `sys:user:${Crud | 'reset-password' | 'import' | 'export'}`
  | `sys:role:${Crud | 'assign'}`
  | `sys:${'menu' | 'dept' | 'dict' | 'dict-item'}:${Crud}`
  | `sys:config:${'query' | 'add' | 'update' | 'delete' | 'refresh'}`
  | `sys:notice:${Crud | 'publish' | 'revoke'}`
  | `sys:session:${'query' | 'delete'}`
  | 'sys:log:query'
  | `sys:chat:${'join' | 'moderate'}`
  | OwnPermission;

export const rootRole = 'ROOT';

export interface Rights {
  roles: readonly string[];
  perms: readonly string[] | null;
}

/** ROOT may do anything; anyone else needs one of the permissions. */
export function holds(rights: Rights, wanted: Permission | readonly Permission[]): boolean {
  return rights.roles.includes(rootRole) || [wanted].flat().some((perm) => rights.perms?.includes(perm));
}
