import { pause } from '@/api/pause';
import { coalesce } from '@/offline/job';
import { queryClient } from '../queries';

/** A search of a large log is slow, and a busy server announces new entries every second. */
const restPerRead = 3;

/** Reads the log again if it is on screen: one read at a time, each followed by a rest of some times its length. */
export const followLog = coalesce(async () => {
  const began = performance.now();
  await queryClient.invalidateQueries({ queryKey: ['logs'] });
  await pause((performance.now() - began) * restPerRead);
});
