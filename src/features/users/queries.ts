import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import * as z from 'zod/mini';
import { readingAs } from '#contract/text/pinyin';
import { type User, userApi, type UserForm, userForm } from '#contract/users';
import { call } from '@/api/client';
import { departmentOptionsRead, useDepartments } from '@/features/departments/queries';
import { useDictionary } from '@/features/dictionaries/queries';
import { roleOptionsRead, useRoleLabel, useRoleNames } from '@/features/roles/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { dayParams, pagedParams, param } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import { sortRows } from '@/offline/select';
import { storedQuery } from '@/sync/queries';
import { userTexts } from './listing';
import { messages } from './messages';

export const usersView = {
  components: ['system/user/index'],
  label: () => messages.t('plural'),
  search: z.object({
    ...pagedParams([
      'nickname',
      'gender',
      'deptName',
      'roleNames',
      'mobile',
      'email',
      'status',
      'createTime',
    ]),
    deptId: param(z.string()),
    ...dayParams,
  }),
};

export const users: Collection<UserForm> = {
  resource: 'users',
  view: usersView,
  searched: userTexts,
  perm: userApi.page.access,
  api: userApi,
  // The server takes a user without a department, but one made here would be outside every manager's scope.
  form: z.extend(userForm, { deptId: z.string() }),
  blank: {
    username: '',
    nickname: '',
    deptId: null,
    roleIds: [],
    gender: null,
    mobile: '',
    email: '',
    avatar: '',
    status: 1,
  },
  messages,
  formReads: [departmentOptionsRead, roleOptionsRead],
  unique: 'username',
  nameOf: ({ nickname }) => nickname,
  needs: ({ deptId, roleIds }) => [deptId, ...roleIds],
  useNames() {
    const t = useText(messages);
    const { list } = useFormat();
    const { nameOf } = useDepartments();
    const roleNames = useRoleNames();
    const roleLabel = useRoleLabel();
    const genders = useDictionary('gender');
    return {
      deptId: nameOf,
      roleIds: (ids) => list(ids.map((roleId) => roleLabel(roleNames.get(roleId) ?? t('otherRole')))),
      gender: (gender) => genders.find(gender)?.label,
    };
  },
};

const userOptions = storedQuery(['users', 'options'], (signal) => call(userApi.options, {}, { signal }));

/** The active users to pick from, each with the username and department that tell namesakes apart. */
export function useUserOptions() {
  const { rows, opening } = useAllRows<User>('users');
  const fetched = useQuery({ ...userOptions, enabled: !rows && !opening }).data?.data;
  const departments = useDepartments();
  return useMemo(() => {
    const people = rows
      ? sortRows(rows, { field: 'nickname', direction: 'ASC' }).map((user) => ({
          ...user,
          value: user.id,
          label: user.nickname,
          pinyin: readingAs('label', user, 'nickname'),
        }))
      : (fetched ?? []).map((option) => ({ ...option, status: 1 }));
    const all = people.map(({ value, label, username, deptId, deptName, pinyin, status }) => ({
      value,
      label,
      pinyin,
      path: [username, departments.nameOf(deptId) ?? deptName].filter(Boolean).join(' · '),
      status,
    }));
    const byId = new Map(all.map((option) => [option.value, option]));
    function nameOf(id: string) {
      const user = byId.get(id);
      return user?.path ? `${user.label} (${user.path})` : user?.label;
    }
    return { options: all.filter(({ status }) => status === 1), byId, nameOf };
  }, [rows, fetched, departments]);
}
