import { v7 as uuid } from 'uuid';
import { vi } from 'vitest';
import { departmentApi, departmentForm } from '#contract/departments';
import { rootId } from '#contract/tree';
import { userApi, userForm } from '#contract/users';
import { type Collection, formFrom } from '@/manage/collection';
import { deleting, saving } from '@/manage/saving/changes';
import type { Fields } from '@/offline/outbox/entry';

// These two, and the features' own collections, need a page.
vi.mock('@/i18n/messages', () => ({ currentLanguage: () => 'en' }));
vi.mock('@/ui/lazy-view', () => ({}));

interface Row {
  id: string;
  [field: string]: unknown;
}

/** The changes that a collection's forms queue. */
function changesTo(parts: Pick<Collection, 'resource' | 'api' | 'blank' | 'nameOf' | 'needs'>) {
  const collection = parts as Collection;
  const formOf = (row: object) => formFrom(collection, row);
  return {
    create: (fields: Fields, id: string = uuid()) =>
      saving(collection, { id, values: formOf(fields), context: {} }),
    edit: (row: Row, fields: Fields) =>
      saving(collection, {
        id: row.id,
        values: formOf({ ...row, ...fields }),
        base: formOf(row),
        context: {},
      }),
    remove: (row: Row, descendants?: string[]) =>
      deleting(collection, { id: row.id, values: formOf(row), context: {} }, descendants),
  };
}

export const users = changesTo({
  resource: 'users',
  api: userApi,
  blank: { ...userForm.parse({ username: '-', nickname: '-', roleIds: ['-'] }), roleIds: [] },
  nameOf: ({ nickname }) => nickname as string,
  needs: ({ deptId, roleIds }) => [deptId, roleIds].flat() as string[],
});

export const departments = changesTo({
  resource: 'departments',
  api: departmentApi,
  blank: departmentForm.parse({ parentId: rootId, name: '-', code: '-' }),
  nameOf: ({ name }) => name as string,
  needs: ({ parentId }) => [parentId as string],
});
