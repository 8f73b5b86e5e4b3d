import { useMemo } from 'react';
import { useDepartments } from '@/sync/options/departments';
import type { Person } from './use-issuing';

/** Chinese goes by pinyin in either language of the console, and "Depot 2" comes before "Depot 10". */
const collator = new Intl.Collator('zh', { numeric: true });

const byDepartment = (a: Person, b: Person) =>
  Number(!a.deptName) - Number(!b.deptName) ||
  collator.compare(a.deptName ?? '', b.deptName ?? '') ||
  collator.compare(a.nickname, b.nickname) ||
  collator.compare(a.username, b.username);

/**
 * People in the order in which their slips are handed out: by department, and by name within each. Those without
 * one come last. Two departments of one name get as much of their path as tells them apart.
 */
export function useByDepartment(people: readonly Person[]) {
  const { nameOf } = useDepartments();
  return useMemo(
    () =>
      people
        .map((person) => ({ ...person, deptName: nameOf(person.deptId) ?? person.deptName ?? null }))
        .toSorted(byDepartment),
    [people, nameOf],
  );
}
