import { expect, onTestFinished, test } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { singleSignOnApi } from '#contract/single-sign-on';
import { scene } from '../../../tests/support/server-scene';
import { providerBrowser, startProvider } from '../../../tests/support/stand-ins/openid-provider';
import { buildApp } from '../../app';
import { minute } from '../../clock';
import { argon2Passwords } from '../../identity/passwords';
import { openIdProvider } from './provider';

const inChinese = { headers: { 'accept-language': 'zh-CN' } };

async function withProvider(changed = {}) {
  const provider = await startProvider('https://outpost.example.com', {
    'sub-kim': { email: 'kim@example.com', email_verified: true },
  });
  onTestFinished(provider.close);
  const logged = [];
  const log = { level: 'info', stream: { write: (line) => logged.push(line) } } as const;
  const singleSignOn = { ...provider.settings, ...changed };
  const stage = await scene({ singleSignOn, log });
  const { server } = stage;
  await stage.newUser('kim', { email: 'kim@example.com' });

  const browse = providerBrowser();
  const begin = (freshness?, options?) =>
    server.call(singleSignOnApi.begin, { body: { freshness } }, options);
  async function visit({ freshness = 'any', form = { account: 'sub-kim' }, alter = (_query) => {} } = {}) {
    const { url, secret } = (await begin(freshness)).data;
    const address = new URL(url);
    alter(address.searchParams);
    return { secret, answer: await browse(address.href, form) };
  }
  const finish = (body, options?) => server.call(singleSignOnApi.finish, { body }, options);
  const nameOf = async ({ data }) =>
    (await server.call(accountApi.me, {}, { token: data?.accessToken })).data?.username;
  return { ...stage, provider, singleSignOn, logged, begin, visit, finish, nameOf };
}

test('a sign-in that one node begins is finished on another, and leaves no secret behind', async () => {
  const { server, singleSignOn, logged, begin, visit, finish, nameOf } = await withProvider();
  const other = await buildApp({ ...server, passwords: argon2Passwords(), singleSignOn });
  onTestFinished(() => other.close());
  expect((await server.call(authApi.captcha)).data.singleSignOn.label).toBe('Acme ID');
  expect(Object.fromEntries(new URL((await begin()).data.url).searchParams)).toMatchObject({
    response_type: 'code',
    code_challenge_method: 'S256',
    state: expect.stringMatching(/.{43}/),
    nonce: expect.stringMatching(/.{43}/),
  });

  const body = await visit();
  const answer = (await other.inject({ method: 'POST', url: '/prod-api/auth/sso/finish', body })).json();
  expect(await nameOf(await finish(body))).toBe('kim');
  expect(await nameOf(answer)).toBe('kim');

  const tables = ['auditLog', 'receipts', 'providerVisits'];
  const rows = await Promise.all(tables.map((table) => server.db.selectFrom(table).selectAll().execute()));
  for (const secret of [body.secret, new URLSearchParams(body.answer).get('code'), answer.data.refreshToken])
    expect(JSON.stringify([rows, logged])).not.toContain(secret);
});

test('repeats spend the code once and get one session, until that is used', async () => {
  const { provider, visit, finish, nameOf } = await withProvider();
  const body = await visit();
  const answers = await Promise.all([finish(body), finish(body), finish(body)]);
  expect(new Set(answers.map(({ data }) => data.refreshToken)).size).toBe(1);
  expect(provider.paths.filter((path) => path === '/token')).toHaveLength(1);

  expect(await nameOf(answers[0])).toBe('kim');
  expect((await finish(body)).msg).toMatch(/used already/);
  expect(await nameOf(answers[0])).toBe('kim');
});

test('an answer is good only for the browser that began it, unaltered and in time', async () => {
  const { server, visit, finish, nameOf } = await withProvider();
  const [mine, theirs, late] = [await visit(), await visit(), await visit()];
  expect((await finish({ ...mine, answer: theirs.answer })).msg).toMatch(/another tab/);
  const mixed = new URLSearchParams(mine.answer);
  mixed.set('code', new URLSearchParams(theirs.answer).get('code'));
  expect((await finish({ ...mine, answer: `?${mixed.toString()}` })).code).toBe(codes.signInRefused);
  expect((await finish(await visit({ alter: (query) => query.set('nonce', 'another') }))).msg).toMatch(
    /cannot be used/,
  );
  expect(await nameOf(await finish(mine))).toBe('kim');

  server.clock.advance(15 * minute);
  expect((await finish(late)).msg).toMatch(/expired/);
});

test('for a shared device, the provider’s own session signs nobody in', async () => {
  const { server, visit, finish, nameOf } = await withProvider();
  expect(await nameOf(await finish(await visit({ freshness: 'required' })))).toBe('kim');
  const form = { cancel: 'yes' };
  expect(await nameOf(await finish(await visit({ form })))).toBe('kim');
  expect((await finish(await visit({ form, freshness: 'required' }))).msg).toMatch(/cancelled/);

  // As a provider does that ignores the demand.
  server.clock.advance(minute / 2);
  function alter(query) {
    query.delete('prompt');
    query.set('max_age', '3600');
  }
  expect((await finish(await visit({ form, freshness: 'required', alter }))).msg).toMatch(/just now/);
});

test('a provider that is down or slow is named, ends no session, and is tried again', async () => {
  const { server, admin, provider, singleSignOn, begin, visit, finish, nameOf } = await withProvider();
  const body = await visit();
  provider.fault.handler = (request) => request.socket.destroy();
  await server.restart();
  expect(await begin()).toMatchObject({ status: 503, msg: 'Acme ID cannot be reached. Try again later' });
  provider.fault.handler = (_request, response) => response.writeHead(502).end('Bad gateway');
  expect((await finish(body, inChinese)).msg).toBe('无法连接 Acme ID，请稍后重试');
  await admin.must(accountApi.me);

  provider.fault.handler = () => {};
  const impatient = await openIdProvider(singleSignOn, () => {}, 50);
  await expect(impatient.authorizationUrl('secret', 'any')).rejects.toThrow(/took too long/);

  provider.fault.handler = undefined;
  expect(await nameOf(await finish(body))).toBe('kim');
});

test('a wrong secret, a wrong key and a page that is no provider are told apart', async () => {
  const { server, provider, logged, begin, visit, finish } = await withProvider({ clientSecret: 'mistyped' });
  expect((await finish(await visit())).msg).toMatch(/cannot be used \(invalid_client\)/);
  expect(logged.join()).toMatch(/Single sign-on failed/);

  await server.restart({ singleSignOn: provider.settings });
  provider.fault.handler = ({ url }, response) =>
    url === '/jwks' && response.setHeader('content-type', 'application/json').end('{"keys":[]}');
  expect((await finish(await visit())).msg).toMatch(/cannot be used \(OAUTH_KEY_SELECTION_FAILED\)/);

  provider.fault.handler = (_request, response) => response.end('<h1>Welcome</h1>');
  expect((await begin('any', inChinese)).msg).toMatch(/无法使用（OAUTH_RESPONSE_IS_NOT_JSON）/);
});
