import type { Role, RoleQuery } from '#contract/roles';
import type { Listing } from '@/offline/select';

export const roleListing: Listing<Role, RoleQuery> = {
  defaultOrder: { field: 'sort', direction: 'ASC' },
  searched: ({ name, code }) => [name, code],
  filter:
    ({ status }) =>
    (row) =>
      status === undefined || row.status === status,
};
