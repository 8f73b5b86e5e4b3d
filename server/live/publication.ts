import { v7 as uuid } from 'uuid';
import type { Destination, LiveMessages } from '#contract/live';
import { encodeFrame } from './frames';

export interface Subscription {
  id: string;
  destination: Destination;
  /** Its client acknowledges each message, and so needs an `ack` header to name it by. */
  acknowledges: boolean;
}

export interface Publication {
  destination: Destination;
  framesFor: (subscription: Subscription) => Buffer;
}

/**
 * Messages for many connections, sent in one piece. Connections mostly name their subscriptions alike, and then
 * share the bytes.
 */
export function publication<D extends Destination>(
  destination: D,
  ...messages: LiveMessages[D][]
): Publication {
  const bodies = messages.map((message) => ({ messageId: uuid(), body: JSON.stringify(message) }));
  const encoded = new Map<string, Buffer>();

  const encode = ({ id, acknowledges }: Subscription) =>
    bodies.map(({ messageId, body }) => {
      const headers = { destination, 'message-id': messageId, 'content-type': 'application/json' };
      return encodeFrame(
        'MESSAGE',
        { ...headers, subscription: id, ...(acknowledges && { ack: messageId }) },
        body,
      );
    });

  return {
    destination,
    framesFor(subscription) {
      const key = `${subscription.acknowledges} ${subscription.id}`;
      const frames = encoded.get(key) ?? Buffer.concat(encode(subscription));
      encoded.set(key, frames);
      return frames;
    },
  };
}
