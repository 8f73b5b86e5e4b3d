import { type Freshness, singleSignOnApi } from '#contract/single-sign-on';
import { derived } from '../../../server/identity/provider-visits';
import type { TestServer } from '../server';

/** Server options with a provider that believes whatever claims the browser brings. For rules, not for the protocol. */
export const standIn = {
  singleSignOn: {
    issuer: 'https://id.example.com/',
    clientId: 'outpost',
    redirectUri: 'https://outpost.example.com/signed-in.html',
    label: 'Acme ID',
    scopes: 'openid',
  },
  provider: {
    authorizationUrl: (secret) =>
      Promise.resolve(`https://id.example.com/?state=${derived(secret, 'state')}`),
    claimsIn: (_secret, answer) => Promise.resolve(JSON.parse(new URLSearchParams(answer).get('claims'))),
  },
};

/** Begins a visit to that provider, and returns what its browser then has. */
export async function comeBack(server: TestServer, claims: object, freshness: Freshness = 'any') {
  const { url, secret } = (await server.call(singleSignOnApi.begin, { body: { freshness } })).data;
  const answer = new URL(url).searchParams;
  answer.set('claims', JSON.stringify({ auth_time: server.clock.now() / 1000, ...claims }));
  return { secret, answer: `?${answer.toString()}` };
}
