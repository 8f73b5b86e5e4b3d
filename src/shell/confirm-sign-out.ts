/** The question's code comes with that of the menus and dialogs, which the first screen does without. */
export const confirmSignOut = async () => (await import('./sign-out-question')).askAndSignOut();
