import type { Locks } from '@/offline/shared/shared-database';

/** One browser's Web Locks, which Node 20 lacks: shared and exclusive, granted in the order asked for. */
export function webLocks() {
  const queues = new Map();

  function grant(queue) {
    for (const [at, request] of queue.entries()) {
      if (at > 0 && !queue.slice(0, at + 1).every(({ mode }) => mode === 'shared')) return;
      request.start();
    }
  }

  /** The locks of one page, which the browser releases when `closed` is aborted. */
  const of = (closed?: AbortSignal): Locks => ({
    async request(name, { mode = 'exclusive', ifAvailable }, task) {
      const queue = queues.get(name) ?? [];
      queues.set(name, queue);
      if (closed?.aborted) return new Promise(() => {});
      if (ifAvailable && queue.some((other) => mode === 'exclusive' || other.mode === 'exclusive'))
        return task(null);

      const request = { mode, start() {} };
      function release() {
        closed?.removeEventListener('abort', release);
        if (queue.includes(request)) queue.splice(queue.indexOf(request), 1);
        grant(queue);
      }
      closed?.addEventListener('abort', release);
      await new Promise<void>((start) => {
        queue.push(Object.assign(request, { start }));
        grant(queue);
      });
      return task({}).finally(release);
    },
  });
  return { of };
}
