import type { LiveMessages } from '#contract/live';

/** Plain data, so that a bus can carry it to another node. */
export type LiveEvent =
  | ({ type: 'changed'; userId?: string | undefined } & LiveMessages['/topic/changes'])
  | { type: 'dictionary'; dictCode: string; timestamp: number }
  | { type: 'notice'; notice: LiveMessages['/user/queue/message'] }
  | { type: 'chat'; messageId: string }
  | { type: 'rights'; userId: string }
  | { type: 'session-ended'; sessionId: string };

/** Takes events from committed writes to every broker. */
export interface Bus {
  publish: (event: LiveEvent) => void;
  /** Returns the function that unsubscribes. */
  subscribe: (listener: (event: LiveEvent) => void) => () => void;
}

export function inProcessBus(): Bus {
  const listeners = new Set<(event: LiveEvent) => void>();
  return {
    publish(event) {
      for (const listener of listeners) listener(event);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
