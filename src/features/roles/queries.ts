import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { builtInNames, type NewRoleForm, newRoleForm, type Role, roleApi, roleList } from '#contract/roles';
import { call } from '@/api/client';
import { isOffered } from '@/api/features';
import { useText } from '@/i18n/messages';
import { useAllRows } from '@/offline/list-hooks';
import { type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { viewOf } from '@/records/address';
import { collectionOf, type DescribedCollection } from '@/records/collection';
import { refetch, storedQuery } from '@/sync/queries';
import type { FormRead } from '@/sync/source';
import { builtInMessages, collectionMessages as messages } from './collection-messages';

export const rolesView = {
  ...viewOf(roleList, ['system/role/index']),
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

const described = collectionOf<NewRoleForm>(
  { ...roleList, form: newRoleForm, checkedForm: newRoleForm },
  { api: roleApi, view: rolesView, messages },
);

/** `copyOf` is a field of the form, so that it stays with a queued copy that is refused, corrected and sent again. */
export const roles: DescribedCollection<NewRoleForm> = {
  ...described,
  blank: { ...described.blank, copyOf: undefined },
  needs: ({ copyOf }) => (copyOf ? [copyOf] : []),
  formReads: [{ resource: 'roles', refetch: () => refetch(holderCounts) }],
  nameOf: ({ name }) => roleLabel(name),
  useNames() {
    const names = useRoleNames();
    const label = useRoleLabel();
    return {
      ...described.useNames(),
      copyOf: (id = '') => (names.has(id) ? label(names.get(id) ?? '') : undefined),
    };
  },
};
