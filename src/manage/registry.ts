import { createContext, use } from 'react';
import type { Feed } from './collection';
import type { View } from './view';

/** What the app has registered and its pages need to know of each other. */
export interface Registry {
  /** The views that a menu can point at. */
  views: readonly Pick<View, 'components' | 'label'>[];
  feeds: readonly Feed[];
  /** The view that lists what was done to one record. */
  history: View<{ recordId?: string | undefined }>;
}

export const RegistryContext = createContext<Registry | null>(null);

export function useRegistry() {
  const registry = use(RegistryContext);
  if (!registry) throw new Error('A page is shown inside the console');
  return registry;
}
