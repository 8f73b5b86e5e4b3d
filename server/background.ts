import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';

export type Background = (work: () => Promise<void>) => void;

/** Runs work that no answer waits for. Closing the app does wait for it. */
export function backgroundOf(app: FastifyInstance): Background {
  const running = new Set<Promise<unknown>>();
  app.addHook('onClose', () => Promise.all(running));

  return (work) => {
    const job = setImmediate()
      .then(work)
      .catch((error: unknown) => app.log.error(error))
      .finally(() => running.delete(job));
    running.add(job);
  };
}
