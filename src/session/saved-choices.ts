/** Where local storage keeps a user's named filters for a list. */
export const savedFiltersKey = (userId: string, list: string) => `filters:${userId}:${list}`;

/** Where it keeps how their last imports were mapped. */
export const savedMappingsKey = (userId: string) => `mappings:${userId}`;

/** They hold names and numbers that their user searched for or imported, so they go when the server ends a session. */
export function forgetSavedChoices(userId: string) {
  const prefix = savedFiltersKey(userId, '');
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
  localStorage.removeItem(savedMappingsKey(userId));
}
