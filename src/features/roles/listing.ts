import { builtInNames, type Role, type RoleForm, type RoleQuery } from '#contract/roles';
import type { Listing } from '@/offline/select';

export const roleTexts = ({ name, code }: RoleForm) => [
  name,
  code,
  ...(Object.values(builtInNames).find(([stored]) => stored === name) ?? []),
];

export const roleListing: Listing<Role, RoleQuery> = {
  defaultOrder: { field: 'sort', direction: 'ASC' },
  searched: roleTexts,
  filter:
    ({ status }) =>
    (row) =>
      status === undefined || row.status === status,
};
