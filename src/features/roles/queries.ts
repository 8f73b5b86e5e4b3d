import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { roleApi } from '#contract/roles';
import { call } from '@/api/client';
import { defineMessages, useText } from '@/i18n/messages';
import { refetch, storedQuery } from '@/session/queries';
import type { FormRead } from '@/session/source';

/** A role has one name. Those of the first run are translated for as long as nobody renames them. */
const builtIn = {
  'Super administrator': ['Super administrator', '超级管理员'],
  Administrator: ['Administrator', '管理员'],
  Staff: ['Staff', '员工'],
} as const;
const messages = defineMessages('roles', builtIn);

const roleOptions = storedQuery(['roles', 'options'], (signal) => call(roleApi.options, {}, { signal }));

export const roleOptionsRead: FormRead = { resource: 'roles', refetch: () => refetch(roleOptions) };

export function useRoleLabel() {
  const t = useText(messages);
  return (name: string) => (Object.hasOwn(builtIn, name) ? t(name as keyof typeof builtIn) : name);
}

/** The names of the roles that the user may grant, by id. */
export function useRoleNames() {
  const options = useQuery({ ...roleOptions, staleTime: Infinity }).data?.data;
  return useMemo(() => new Map(options?.map(({ value, label }) => [value, label])), [options]);
}
