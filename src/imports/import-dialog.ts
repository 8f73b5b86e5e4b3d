import { onDemand } from '@/ui/on-demand';

/** The import of any described list. Its code is not part of a page's own download. */
export const ImportDialog = onDemand(async () => (await import('./import-drawer')).ImportDrawer);
