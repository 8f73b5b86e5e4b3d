import { lazyView } from '@/ui/lazy-view';

/** The top of Home, for a user who has record types. */
export const MyWork = lazyView(async () => (await import('./my-work')).MyWork);
