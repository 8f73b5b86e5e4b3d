import { vi } from 'vitest';
import { departmentApi } from '#contract/departments';
import { dictionaryApi } from '#contract/dictionaries';
import { itemApi } from '#contract/dictionary-items';
import { noticeApi } from '#contract/notices';
import { rootId } from '#contract/tree';
import { userApi } from '#contract/users';
import { departments } from '@/features/departments/queries';
import { dictionaries, items } from '@/features/dictionaries/queries';
import { notices } from '@/features/notices/queries';
import { users } from '@/features/users/queries';

// The features' own collections, without the parts that need a page.
vi.mock('@/api/client', () => ({}));
vi.mock('@/offline/device', () => ({}));
vi.mock('@/offline/installation', () => ({}));
vi.mock('@/manage/use-list', () => ({}));
vi.mock('@/manage/tree', () => ({}));
vi.mock('@/i18n/messages', () => ({
  currentLanguage: () => 'en',
  defineMessages: () => ({}),
  inLanguage: (_, text) => text,
}));

/** For each kind of record: the field that a person means by its name, its detail and its place. */
export const kinds = {
  departments: {
    collection: departments,
    api: departmentApi,
    table: 'departments',
    fields: { name: 'name', detail: 'code', place: 'parentId' },
    nowhere: rootId,
  },
  users: {
    collection: users,
    api: userApi,
    table: 'users',
    fields: { name: 'nickname', detail: 'mobile', place: 'deptId' },
    nowhere: null,
  },
  dictionaries: {
    collection: dictionaries,
    api: dictionaryApi,
    table: 'dictionaries',
    fields: { name: 'name', detail: 'dictCode' },
  },
  'dictionary-items': {
    collection: items,
    api: itemApi,
    table: 'dictionaryItems',
    fields: { name: 'label', detail: 'value' },
  },
  notices: {
    collection: notices,
    api: noticeApi,
    table: 'notices',
    fields: { name: 'title', detail: 'content' },
  },
};

export type Resource = keyof typeof kinds;

/** A run keeps to a few kinds, so that its steps collide. A parent comes before what lies in it. */
export const topics = [['departments', 'users'], ['dictionaries', 'dictionary-items'], ['notices']] as const;
