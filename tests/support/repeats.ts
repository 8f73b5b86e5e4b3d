/**
 * How often a test repeats itself: `quick` times for every change, and `full` times under `.ci/run --full`.
 * Both runs make the same assertions.
 */
export const repeats = (quick: number, full: number) => (process.env.OUTPOST_TEST_FULL ? full : quick);
