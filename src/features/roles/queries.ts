import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import * as z from 'zod/mini';
import { builtInNames, dataScopes, type Role, roleApi, type RoleForm, roleForm } from '#contract/roles';
import { call } from '@/api/client';
import { isOffered } from '@/api/features';
import { useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { pagedParams } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import { type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { refetch, storedQuery } from '@/sync/queries';
import type { FormRead } from '@/sync/source';
import { roleTexts } from './listing';
import { builtInMessages, messages } from './messages';

export const rolesView = {
  components: ['system/role/index'],
  label: () => messages.t('plural'),
  search: z.object(pagedParams(['name', 'code', 'dataScope', 'sort', 'status', 'createTime'])),
  filterFeatures: { status: 'status-filter' } as const,
};

const roleOptions = storedQuery(['roles', 'options'], (signal) => call(roleApi.options, {}, { signal }));

export const roleOptionsRead: FormRead = { resource: 'roles', refetch: () => refetch(roleOptions) };

/** Keyed by users, whose changes outdate it while the page is open. */
export const holderCounts = storedQuery(['users', 'holders'], async (signal) =>
  isOffered(roleApi.holders) ? call(roleApi.holders, {}, { signal }) : null,
);

export const roleLabel = (name: string) =>
  Object.hasOwn(builtInNames, name) ? builtInMessages.t(name as keyof typeof builtInNames) : name;

export function useRoleLabel() {
  useText(builtInMessages);
  return roleLabel;
}

type Grantable = Marked<Pick<Role, 'id' | 'name' | 'status'> & { othersOnly?: boolean | undefined }>;

/** The roles that the user may grant, by id, with unsent changes. */
export function useGrantableRoles() {
  const read = useQuery({ ...roleOptions, staleTime: Infinity }).data;
  const changes = useChangesAfter(read?.seen ?? 0, 'roles');
  return useMemo(() => {
    const stored =
      read?.data.map(({ value, label, othersOnly }): Grantable => ({
        id: value,
        name: label,
        status: 1,
        othersOnly,
      })) ?? [];
    const shown = overlay(stored, changes, { subset: true }).filter(
      ({ status, pending }) => status === 1 && pending?.action !== 'delete',
    );
    return new Map(shown.map((role) => [role.id, role]));
  }, [read, changes]);
}

/** The names of those and, for a user who may list roles, of all the others. */
export function useRoleNames() {
  const grantable = useGrantableRoles();
  const listed = useAllRows<Role>('roles').rows;
  return useMemo(
    () => new Map([...grantable.values(), ...(listed ?? [])].map(({ id, name }) => [id, name])),
    [grantable, listed],
  );
}

export const roles: Collection<RoleForm> = {
  resource: 'roles',
  view: rolesView,
  searched: roleTexts,
  perm: roleApi.page.access,
  api: roleApi,
  form: roleForm,
  blank: { name: '', code: '', dataScope: dataScopes.self, sort: 1, status: 1 },
  messages,
  formReads: [{ resource: 'roles', refetch: () => refetch(holderCounts) }],
  unique: 'code',
  nameOf: ({ name }) => roleLabel(name),
  useNames() {
    const t = useText(messages);
    return { dataScope: (scope) => t(`scope${scope}`) };
  },
};
