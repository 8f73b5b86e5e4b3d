import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { minute } from '../clock';
import { tooManyRequests } from '../refusal';

/** Counts by caller: a user, since an office shares one address, or the address where nobody is signed in. */
export async function requestLimiter(api: FastifyInstance, max: number) {
  const callers = new WeakMap<FastifyRequest, string>();
  await api.register(rateLimit, { global: false });
  const count = api.createRateLimit({
    max,
    timeWindow: minute,
    keyGenerator: (request) => callers.get(request) ?? '',
  });

  return async (request: FastifyRequest, caller: string) => {
    callers.set(request, caller);
    const usage = await count(request);
    if (usage.isAllowed || !usage.isExceeded) return;
    throw tooManyRequests(
      { en: `Too many requests: the limit is ${max} a minute`, zh: `请求过于频繁，每分钟最多 ${max} 次` },
      usage.ttlInSeconds,
    );
  };
}
