import * as z from 'zod/mini';
import { type Department, departmentApi, type DepartmentForm, departmentList } from '#contract/departments';
import { rootId } from '#contract/tree';
import { useText } from '@/i18n/messages';
import { listParams } from '@/manage/view';
import { collectionOf, type DescribedCollection } from '@/records/collection';
import { messages } from './messages';

export const departmentsView = {
  components: ['system/dept/index'],
  label: () => messages.t('plural'),
  search: z.object(listParams(departmentList.sortable.map(({ id }) => id as keyof Department))),
};

const described = collectionOf<DepartmentForm>(departmentList, {
  api: departmentApi,
  view: departmentsView,
  messages,
});

export const departments: DescribedCollection<DepartmentForm> = {
  ...described,
  blank: { ...described.blank, parentId: rootId },
  useNames() {
    const t = useText(messages);
    const names = described.useNames();
    return { ...names, parentId: (id) => (id === rootId ? t('topLevel') : names.parentId?.(id)) };
  },
};
