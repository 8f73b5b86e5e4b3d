import { useGrantableRoles, useRoleLabel } from '@/features/roles/queries';

/** The roles that the user may give to others, as an input's options. */
export function useRoleChoices() {
  const roleLabel = useRoleLabel();
  return Array.from(useGrantableRoles().values(), ({ id, name }) => ({ value: id, label: roleLabel(name) }));
}
