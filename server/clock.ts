/** Epoch milliseconds. Passed in, so that a test can let a month go by. */
export interface Clock {
  now: () => number;
}

export const second = 1000;
export const minute = 60 * second;
export const day = 24 * 60 * minute;
