import * as z from 'zod/mini';
import { id } from '#contract/fields';
import { passwordState, userApi, type UserForm, userForm, userList, type UserQuery } from '#contract/users';
import { roleOptionsRead, useRoleLabel, useRoleNames } from '@/features/roles/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { dayParams, pagedParams, param } from '@/manage/view';
import { collectionOf, type DescribedCollection } from '@/records/collection';
import { messages } from './messages';

export const usersView = {
  components: ['system/user/index'],
  label: () => messages.t('plural'),
  search: z.object({
    ...pagedParams(userList.sortable.map((field) => field.id as NonNullable<UserQuery['field']>)),
    deptId: param(z.string()),
    roleIds: param(id),
    passwordState: param(passwordState),
    hasSignedIn: param(z.enum(['true', 'false'])),
    ...dayParams,
  }),
  filterFeatures: {
    roleIds: 'full-rows',
    passwordState: 'sign-in-details',
    hasSignedIn: 'sign-in-details',
  } as const,
};

const described = collectionOf<UserForm>(userList, { api: userApi, view: usersView, messages });

export const users: DescribedCollection<UserForm> = {
  ...described,
  // The server takes a user without a department, but one made here would be outside every manager's scope.
  form: z.extend(userForm, { deptId: z.string() }),
  formReads: [roleOptionsRead],
  goesToBin: true,
  useNames() {
    const t = useText(messages);
    const { list } = useFormat();
    const roleNames = useRoleNames();
    const roleLabel = useRoleLabel();
    return {
      ...described.useNames(),
      roleIds: (ids) => list(ids.map((roleId) => roleLabel(roleNames.get(roleId) ?? t('otherRole')))),
    };
  },
};
