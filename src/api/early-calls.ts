import type { authApi } from '#contract/auth';
import type { batchApi } from '#contract/batch';
import type { Endpoint } from '#contract/endpoint';
import type { receiptApi } from '#contract/receipts';

/** An endpoint with only what sending it takes. The compiler holds that to the contract. */
export const withoutSchemas = <E extends Endpoint>(route: Omit<E, 'params' | 'query' | 'body' | 'result'>) =>
  route as E;

/**
 * The endpoints that the sign-in page's code can call. It checks nothing against their schemas, and importing
 * those would add the schema library and every field's rules to its download.
 */
export const earlyCalls = {
  captcha: withoutSchemas<typeof authApi.captcha>({ method: 'GET', path: '/auth/captcha', access: 'public' }),
  login: withoutSchemas<typeof authApi.login>({
    method: 'POST',
    path: '/auth/login',
    access: 'public',
    secret: 'request',
  }),
  refresh: withoutSchemas<typeof authApi.refresh>({
    method: 'POST',
    path: '/auth/refresh-token',
    access: 'public',
  }),
  logout: withoutSchemas<typeof authApi.logout>({ method: 'DELETE', path: '/auth/logout', access: 'public' }),
  batch: withoutSchemas<typeof batchApi.read>({ method: 'GET', path: '/batch', access: 'signed-in' }),
  writeBatch: withoutSchemas<typeof batchApi.write>({ method: 'POST', path: '/batch', access: 'signed-in' }),
  withdraw: withoutSchemas<typeof receiptApi.withdraw>({
    method: 'POST',
    path: '/requests/withdraw',
    access: 'account',
  }),
};
