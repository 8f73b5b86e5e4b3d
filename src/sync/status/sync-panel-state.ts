import { create } from 'zustand';

/** The shell shows the sync panel; a row that needs a decision can ask for it. */
export const useSyncPanelOpen = create(() => false);

export const setSyncPanelOpen = (open: boolean) => useSyncPanelOpen.setState(open);
