import { useState } from 'react';
import { create } from 'zustand';
import type { TypeCollection } from './type-collection';

/**
 * The record types on which the user holds a permission, each as its collection, whose `type` is the description.
 * Importing this loads none of the code for records.
 *
 * @example const addable = useRecordTypes().filter(({ type, isClosed }) => !isClosed && can(type.permission('add')));
 */
export const useRecordTypes = create<readonly TypeCollection[]>(() => []);

export const typeByKey = (key: string) => useRecordTypes.getState().find(({ type }) => type.key === key);

/** The latest version of one type. Once the user has lost it, the last that they had, for a form that is still open. */
export function useRecordType(key: string) {
  const latest = useRecordTypes((types) => types.find(({ type }) => type.key === key));
  const [last, setLast] = useState(latest);
  if (latest && latest !== last) setLast(latest);
  return latest ?? last;
}
