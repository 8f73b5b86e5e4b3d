import * as z from 'zod/mini';
import { departmentApi, type DepartmentForm, departmentForm } from '#contract/departments';
import { dataScopes } from '#contract/roles';
import { rootId } from '#contract/tree';
import { useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { listParams } from '@/manage/view';
import { useMe } from '@/session/session';
import { useDepartments } from '@/sync/departments';
import { departmentTexts } from './listing';
import { messages } from './messages';

export const departmentsView = {
  components: ['system/dept/index'],
  label: () => messages.t('plural'),
  search: z.object(listParams(['name', 'code', 'sort', 'status', 'createTime'])),
};

/** Only someone who sees every department may put one at the top. Another vendor's server tells no scope. */
export const useMayUseTopLevel = () => (useMe().dataScope ?? dataScopes.everything) === dataScopes.everything;

export const departments: Collection<DepartmentForm> = {
  resource: 'departments',
  view: departmentsView,
  searched: departmentTexts,
  perm: departmentApi.tree.access,
  api: departmentApi,
  form: departmentForm,
  blank: { parentId: rootId, name: '', code: '', sort: 1, status: 1 },
  messages,
  picksFrom: ['departments'],
  unique: 'code',
  nameOf: ({ name }) => name,
  needs: ({ parentId }) => [parentId],
  useNames() {
    const t = useText(messages);
    const { nameOf } = useDepartments();
    return { parentId: (id) => (id === rootId ? t('topLevel') : nameOf(id)) };
  },
};
