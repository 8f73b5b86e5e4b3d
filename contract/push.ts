import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { nothing } from './fields';

const base64Url = (bytes: number) =>
  z.string().check(z.regex(new RegExp(`^[\\w-]{${Math.ceil((bytes * 4) / 3)}}={0,2}$`)));

/** As a browser's `PushSubscription` turns into JSON. */
const subscription = z.object({
  endpoint: z.string().check(z.maxLength(2000)),
  keys: z.object({ p256dh: base64Url(65), auth: base64Url(16) }),
});
export type Subscription = z.output<typeof subscription>;

const common = { access: 'signed-in', feature: 'push' } as const;

/** A subscription belongs to the caller's session, and ends with it. */
export const pushApi = {
  /** The server's public key, for the browser to subscribe with. */
  key: { ...common, method: 'GET', path: '/push/key', result: z.object({ publicKey: z.string() }) },
  /** Notifications are worded in the language of this call. */
  subscribe: { ...common, method: 'PUT', path: '/push/subscription', body: subscription, result: nothing },
  unsubscribe: { ...common, method: 'DELETE', path: '/push/subscription', result: nothing },
} as const satisfies Record<string, Endpoint>;

export interface Words {
  title: string;
  body: string;
}

/** What the worker is sent. */
export interface PushMessage {
  /** The place in the console that a tap opens. A newer notification of one place replaces the older. */
  address: string;
  /** It stays on screen until it is tapped or dismissed. */
  isUrgent: boolean;
  /** Words that tell nothing, for where anyone but the recipient may be looking. */
  neutral: Words;
  /** Never sent to a shared device. */
  own?: Words & {
    userId: string;
    /** The list that holds the item. */
    resource: string;
    id: string;
  };
}
