import { useCallback, useMemo } from 'react';
import type * as z from 'zod/mini';
import { type User, userApi, type UserQuery } from '#contract/users';
import { call } from '@/api/client';
import { useDepartments } from '@/features/departments/queries';
import { useRoleNames } from '@/features/roles/queries';
import { pagedQuery, usePagedList } from '@/manage/use-list';
import { sameValue } from '@/offline/entry';
import type { Marked } from '@/offline/overlay';
import { userListing } from './listing';
import type { usersView } from './queries';

export function useUserList(values: z.output<typeof usersView.search>) {
  const departments = useDepartments();
  const roleNames = useRoleNames();

  const query = useMemo((): UserQuery => {
    const { deptId, from = '', to = '' } = values;
    const tz = new Intl.DateTimeFormat().resolvedOptions().timeZone;
    return {
      // By creation rather than by last change, so that an edit does not move its row.
      ...pagedQuery(values, { field: 'createTime', direction: 'DESC' }),
      deptId,
      ...((from || to) && { createTime: [from, to], tz }),
    };
  }, [values]);

  // A row names its department and roles as the server knew them, before any unsent move or rename.
  const derive = useCallback(
    (rows: readonly Marked<User>[]) =>
      rows.map((user) => {
        const known = 'saved' in user ? user.saved : user;
        const named = departments.byId.get(user.deptId ?? '')?.name;
        const deptName = named ?? (known?.deptId === user.deptId ? user.deptName : null);
        if (known === user && deptName === user.deptName) return user;
        const sameRoles = sameValue(known?.roleIds, user.roleIds);
        return {
          ...user,
          deptName,
          roleNames: sameRoles
            ? user.roleNames
            : user.roleIds.flatMap((id) => roleNames.get(id) ?? []).join(','),
        };
      }),
    [departments, roleNames],
  );

  return usePagedList({
    resource: 'users',
    query,
    listing: useMemo(() => userListing(departments.rows), [departments]),
    fetch: (signal) => call(userApi.page, { query }, { signal }),
    derive,
  });
}
