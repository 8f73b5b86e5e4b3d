/**
 * How often a test repeats itself: `quick` times for every change, and `full` times under `.ci/run --full`.
 * Both runs make the same assertions.
 */
export const repeats = (quick: number, full: number) => (process.env.OUTPOST_TEST_FULL ? full : quick);

/** Of the simulations. Set OUTPOST_SIMULATION_SEED to try other histories. */
export const seed = Number(process.env.OUTPOST_SIMULATION_SEED || 1);
