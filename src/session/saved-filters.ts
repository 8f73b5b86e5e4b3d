/** Where local storage keeps a user's named filters for a list. */
export const savedFiltersKey = (userId: string, list: string) => `filters:${userId}:${list}`;

/** Filters hold names and numbers that their user searched for, so they go when the server ends a session. */
export function forgetSavedFilters(userId: string) {
  const prefix = savedFiltersKey(userId, '');
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
}
