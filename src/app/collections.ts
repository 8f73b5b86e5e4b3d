import { chat } from '@/features/chat/queries';
import { config } from '@/features/config/queries';
import { departments } from '@/features/departments/queries';
import { dictionaries, items } from '@/features/dictionaries/queries';
import { menus } from '@/features/menus/queries';
import { myNotices, notices } from '@/features/notices/queries';
import { profile } from '@/features/profile/queries';
import { roles } from '@/features/roles/queries';
import { users } from '@/features/users/queries';
import { editable } from '@/manage/collection';

/** The built-in kinds of record that are kept offline. Small ones first: their snapshots download in this order. */
export const editables = [
  editable(departments, async () => (await import('@/features/departments/department-form')).DepartmentForm),
  editable(
    dictionaries,
    async () => (await import('@/features/dictionaries/dictionary-form')).DictionaryForm,
  ),
  editable(items, async () => (await import('@/features/dictionaries/item-form')).ItemForm),
  editable(roles, async () => (await import('@/features/roles/role-form')).RoleForm),
  editable(menus, async () => (await import('@/features/menus/menu-form')).MenuForm),
  editable(config, async () => (await import('@/features/config/config-form')).ConfigForm),
  editable(notices, async () => (await import('@/features/notices/notice-form')).NoticeForm),
  editable(users, async () => (await import('@/features/users/user-form')).UserForm),
  editable(profile, async () => (await import('@/features/profile/details-form')).DetailsForm),
];

/** What is kept offline besides. It downloads first, since everyone needs it. */
export const feeds = [myNotices, chat];
