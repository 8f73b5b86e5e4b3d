import { useMemo } from 'react';
import { useAllRows } from '@/offline/list-hooks';
import { Departments, type KnownDepartment, useDepartments } from './departments';

/** `near` is false for one that is neither the user's own nor below it. */
export type NamedDepartment = KnownDepartment & { near?: boolean };

/** The departments that the fields of record types offer. Until the device has those, the ones in the user's scope. */
export function useNamedDepartments() {
  const { rows } = useAllRows<NamedDepartment>('department-names');
  const inScope = useDepartments();
  return useMemo(() => rows && new Departments(rows), [rows]) ?? inScope;
}
