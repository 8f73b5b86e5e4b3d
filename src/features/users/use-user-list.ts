import { useCallback, useMemo } from 'react';
import type * as z from 'zod/mini';
import { type User, userApi, userList, type UserQuery } from '#contract/users';
import { call } from '@/api/client';
import { useRoleNames } from '@/features/roles/queries';
import { dayQuery, pagedQuery, usePagedList } from '@/manage/use-list';
import { sameValue } from '@/offline/outbox/entry';
import type { Marked } from '@/offline/overlay';
import { useListing } from '@/records/use-listing';
import { useDepartments } from '@/sync/options/departments';
import type { usersView } from './queries';

/** What the server will say of a user who was added on this device. */
const newAccount = { passwordState: 'none', hasSignedIn: false, lastSignInTime: null } as const;

export function useUserList(values: z.output<typeof usersView.search>) {
  const departments = useDepartments();
  const roleNames = useRoleNames();

  const query = useMemo(
    (): UserQuery => ({
      // By creation rather than by last change, so that an edit does not move its row.
      ...pagedQuery(values, { field: 'createTime', direction: 'DESC' }),
      ...dayQuery(values),
      deptId: values.deptId,
      roleIds: values.roleIds ? [values.roleIds] : undefined,
      passwordState: values.passwordState,
      hasSignedIn: values.hasSignedIn && values.hasSignedIn === 'true',
    }),
    [values],
  );

  // A row names its department and roles as the server knew them, before any unsent move or rename.
  const derive = useCallback(
    (rows: readonly Marked<User>[]) =>
      rows.map((user) => {
        const known = 'saved' in user ? user.saved : user;
        const department = departments.byId.get(user.deptId ?? '');
        const deptName = department?.name ?? (known?.deptId === user.deptId ? user.deptName : null);
        const names = user.roleIds?.map((id) => roleNames.get(id));
        const roles = names?.every(Boolean)
          ? names.join(',')
          : sameValue(known?.roleIds, user.roleIds)
            ? user.roleNames
            : names.filter(Boolean).join(',');
        if (known && deptName === user.deptName && roles === user.roleNames) return user;
        const pinyin = {
          ...user.pinyin,
          ...(deptName !== user.deptName && { deptName: department?.pinyin?.name ?? '' }),
          ...(roles !== user.roleNames && { roleNames: '' }),
        };
        return { ...user, ...(!known && newAccount), deptName, roleNames: roles, pinyin };
      }),
    [departments, roleNames],
  );

  const list = usePagedList({
    resource: 'users',
    query,
    listing: useListing<User, UserQuery>(userList, departments.rows),
    fetch: (signal) => call(userApi.page, { query }, { signal }),
    derive,
  });
  return { list, query };
}
