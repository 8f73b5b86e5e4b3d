import { isSharedDevice } from '@/api/own-storage';

/** The question's code comes with that of the menus and dialogs, which the first screen does without. */
export const confirmSignOut = async () =>
  isSharedDevice()
    ? (await import('./hand-over-question')).askAndHandOver()
    : (await import('./sign-out-question')).askAndSignOut();
