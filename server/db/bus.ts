import type { CompiledQuery } from 'kysely';
import type { LiveMessages } from '#contract/live';

/** Plain data, so that a bus can carry it to another node. */
export type LiveEvent =
  | ({ type: 'changed'; userId?: string | undefined } & LiveMessages['/topic/changes'])
  | { type: 'dictionary'; dictCode: string; timestamp: number }
  | { type: 'notice'; notice: LiveMessages['/user/queue/message'] }
  | { type: 'chat'; messageId: string }
  | { type: 'logged' }
  | { type: 'rights'; userId: string }
  | { type: 'session-ended'; sessionId: string }
  | { type: 'presence'; nodeId: string; userIds: string[] }
  /** From the bus itself, to its own node: events are being missed. */
  | { type: 'interrupted' };

/** Takes events to the broker of every node, its own included. */
export interface Bus {
  /** A write hands its events to both of these: the first before it commits, to run the result, and the second after. */
  statementsFor: (events: LiveEvent[]) => CompiledQuery[];
  committed: (events: LiveEvent[]) => void;
  /** For an event that belongs to no write, and may be lost. */
  publish: (event: LiveEvent) => void;
  /** Returns the function that unsubscribes. */
  subscribe: (listener: (event: LiveEvent) => void) => () => void;
  isInterrupted: () => boolean;
  close: () => Promise<void>;
}

export function inProcessBus(): Bus {
  const listeners = new Set<(event: LiveEvent) => void>();
  function publish(event: LiveEvent) {
    for (const listener of listeners) listener(event);
  }
  return {
    statementsFor: () => [],
    committed: (events) => events.forEach(publish),
    publish,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    isInterrupted: () => false,
    close: () => Promise.resolve(),
  };
}
