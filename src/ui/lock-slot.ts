import type { ComponentType } from 'react';

/**
 * The buttons that lock a shared device, put here before its console is drawn. The header shows them, and so does a
 * drawer, which covers the header.
 */
export const lockSlot: { Buttons?: ComponentType<{ inDrawer?: boolean }> } = {};
