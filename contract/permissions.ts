import type { OwnPermission } from './own-module';
import type { TypePermission } from './records/names';

const crud = ['query', 'add', 'edit', 'delete'] as const;

/** What the server asks for, as `sys:{subject}:{action}`. */
export const actionsBySubject = {
  user: [...crud, 'reset-password', 'import', 'export'],
  role: [...crud, 'assign'],
  menu: crud,
  dept: crud,
  dict: crud,
  'dict-item': crud,
  config: ['query', 'add', 'update', 'delete', 'refresh'],
  notice: [...crud, 'publish', 'revoke'],
  'record-type': crud,
  bin: ['query'],
  session: ['query', 'delete'],
  device: ['query', 'edit', 'delete'],
  'api-key': ['query', 'add', 'delete'],
  log: ['query'],
  chat: ['join', 'moderate'],
} as const;

type Actions = typeof actionsBySubject;

export type Permission =
  | { [Subject in keyof Actions]: `sys:${Subject}:${Actions[Subject][number]}` }[keyof Actions]
  | TypePermission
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
