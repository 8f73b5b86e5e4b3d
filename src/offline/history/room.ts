import { isStorageFull } from '@/api/errors';
import type { DeviceDatabase } from '../device-database';

/** Runs a write. On a full device the history gives way to it, bit by bit, until it fits or no history is left. */
export async function withRoom<T>(database: DeviceDatabase, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    const hasShed =
      isStorageFull(error) &&
      (await import('./forget').then(({ shedHistory }) => shedHistory(database)).catch(() => false));
    if (!hasShed) throw error;
    return withRoom(database, write);
  }
}
