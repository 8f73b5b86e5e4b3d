import * as z from 'zod/mini';
import { userApi, type UserForm, userForm } from '#contract/users';
import { useDictionary } from '@/features/dictionaries/queries';
import { roleOptionsRead, useRoleLabel, useRoleNames } from '@/features/roles/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { dayParams, pagedParams, param } from '@/manage/view';
import { useDepartments } from '@/sync/departments';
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
  picksFrom: ['departments'],
  formReads: [roleOptionsRead],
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
