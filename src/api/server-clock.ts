/** What the server's clock and the device's read at the same moment. */
export interface ClockReading {
  server: number;
  device: number;
}

/** What to add to the device's time to get the server's. Nothing is added before the first reading. */
export const offsetOf = (reading: ClockReading | undefined) =>
  reading ? reading.server - reading.device : 0;

/** The server's time, as far as its answers have told it. A device's own clock can be wrong by years. */
export function createServerClock() {
  let last: ClockReading | undefined;
  return {
    lastReading: () => last,
    now: () => Date.now() + offsetOf(last),
    note(server: number) {
      last = { server, device: Date.now() };
    },
    /** Takes a stored reading, until the server gives a new one. */
    restore(reading: ClockReading | undefined) {
      last ??= reading;
    },
  };
}
