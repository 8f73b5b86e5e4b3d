import { addressAt } from '@/ui/address';

/** The page of one record of a type. It stays where it is, wherever the menu puts the type's list. */
export const recordAddress = (typeKey: string, id: string) =>
  addressAt({ path: `/records/${typeKey}/${id}` });
