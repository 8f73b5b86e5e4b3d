import type { Language } from '#contract/language';

export interface DeliveryTables {
  /** `keys` is JSON, kept as a secret: whoever has it and the server's key can notify that browser. */
  pushSubscriptions: {
    sessionId: string;
    userId: string;
    endpoint: string;
    keys: string;
    language: Language;
  };
  /** What has yet to go out. db/deliveries.ts explains it. */
  deliveries: {
    id: string;
    lane: 'expand' | 'push' | 'message';
    /** JSON. */
    job: string;
    tries: number;
    dueAt: number;
    /** When `dueAt` was worked out, which tells whether the clock was ahead then. */
    setAt: number;
  };
}
