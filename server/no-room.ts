/**
 * The details of a 429 that means only that the server has no room just now, so the console may wait and try again
 * unasked. Any other 429, such as one for wrong passwords, has a reason that the user must read.
 */
export const noRoom = (retryAfterSeconds: number) => ({ retryAfterSeconds, data: () => ({ busy: true }) });
