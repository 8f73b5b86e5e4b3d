import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import type { PushMessage, Subscription } from '#contract/push';
import { day, second } from '../../clock';
import type { PushKeys } from './keys';
import type { PushSettings } from './services';

const patienceMs = 10 * second;

/** For so long the service keeps a message for a device that has no signal. */
const keptMs = 3 * day;

/** Encrypts a message, signs for it and posts it. Rejects if the service gives no answer. No redirect is followed. */
export async function postPush(
  subscription: Subscription,
  message: PushMessage,
  { pushContact = 'mailto:outpost@example.com', keys }: PushSettings & { keys: PushKeys },
) {
  const { generateRequestDetails } = await import('web-push');
  const { endpoint, method, headers, body } = generateRequestDetails(subscription, JSON.stringify(message), {
    vapidDetails: { subject: pushContact, ...keys },
    TTL: keptMs / second,
    // A sleeping tablet may be given any other only when it next wakes.
    urgency: 'high',
    // Of several that wait under one topic, the service keeps the last. It can read the topic, so that tells nothing.
    topic: createHash('sha256')
      .update(subscription.keys.auth + message.address)
      .digest('base64url')
      .slice(0, 32),
  });
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(endpoint, { method, headers, signal: AbortSignal.timeout(patienceMs) }, resolve)
      .on('error', reject)
      .end(body);
  });
  response.resume();
  return {
    status: response.statusCode ?? 0,
    retryAfterMs: Number(response.headers['retry-after']) * second || 0,
  };
}
