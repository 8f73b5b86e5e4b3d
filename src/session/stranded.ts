import { own } from '@/api/own-storage';

const key = 'stranded_owner';

/**
 * Notes whose session has ended under them, for this tab alone. Their account may have been disabled, and
 * then the sign-in page is the only place left where they can read their unsent changes.
 */
export const rememberStranded = (userId: string) => own.tab.setItem(key, userId);

export const strandedOwner = () => own.tab.getItem(key) || undefined;
