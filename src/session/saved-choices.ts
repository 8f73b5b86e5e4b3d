import { own, removeStartingWith } from '@/api/own-storage';

/** Where local storage keeps a user's named filters for a list. */
export const savedFiltersKey = (userId: string, list: string) => `filters:${userId}:${list}`;

/** Where it keeps how their last imports were mapped. */
export const savedMappingsKey = (userId: string) => `mappings:${userId}`;

/** They hold names and numbers that their user searched for or imported, so they go when the server ends a session. */
export function forgetSavedChoices(userId: string) {
  removeStartingWith(savedFiltersKey(userId, ''));
  own.local.removeItem(savedMappingsKey(userId));
}
