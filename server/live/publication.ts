import { v7 as uuid } from 'uuid';
import type { Destination, LiveMessages } from '#contract/live';
import { encodeFrame } from './frame-socket';

export interface Publication {
  destination: Destination;
  frameFor: (subscription: string) => Buffer;
}

/** One message for many connections. They mostly name their subscriptions alike, and then share its bytes. */
export function publication<D extends Destination>(destination: D, message: LiveMessages[D]): Publication {
  const body = JSON.stringify(message);
  const headers = { destination, 'message-id': uuid(), 'content-type': 'application/json' };
  const frames = new Map<string, Buffer>();
  return {
    destination,
    frameFor(subscription) {
      const frame = frames.get(subscription) ?? encodeFrame('MESSAGE', { ...headers, subscription }, body);
      frames.set(subscription, frame);
      return frame;
    },
  };
}
