import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { codes } from '#contract/codes';
import { basePath } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { endpoints, paramsOf } from '../../tests/support/endpoints/all';
import { exampleOf } from '../../tests/support/endpoints/examples';
import { designType } from '../../tests/support/record-types';
import { repeats } from '../../tests/support/repeats';
import { scene } from '../../tests/support/server-scene';
import { depots, vehicles } from '../../tests/support/vehicle-types';

const oddText = fc.oneof(
  fc.constantFrom(
    '',
    ' ',
    '0',
    '1',
    '-1',
    '1e999',
    '9007199254740993',
    '\0',
    'a\0b',
    '\u0301',
    '%',
    "'",
    '!',
    '\\',
  ),
  fc.constantFrom(
    '__proto__',
    'constructor',
    'ﷺ'.repeat(50),
    'x'.repeat(5000),
    'Asia/Shanghai',
    '+08:00',
    'id',
    'desc',
  ),
  fc.constantFrom('0000-01-01', '9999-12-31', '2026-02-30', '1.a.999999999999999.1.a', '999999999999999.a'),
  fc.string({ unit: 'binary' }),
);
const nested = (wrap) => Array.from({ length: 1500 }).reduce(wrap, 'core');
const oddValue = fc.oneof(
  oddText,
  fc.constantFrom(
    nested((inner) => [inner]),
    nested((inner) => ({ roleIds: inner })),
    { name: '\0', nickname: '\uDC00', descendants: nested((inner) => [inner]) },
    ['\0', '\uD800'],
  ),
  fc.array(oddText, { maxLength: 3 }),
  fc.constantFrom('\uD800', undefined, null, 2 ** 31, 2 ** 53, 1e308, -0, 0.5),
  fc.jsonValue(),
  fc.dictionary(fc.constantFrom('name', 'roleIds', 'status', 'descendants', '__proto__'), fc.jsonValue()),
);

const fieldsOf = (schema) => Object.keys(schema?.shape ?? {});

/** One or two odd values for a request, each as `[part, field, value]`. */
function odditiesFor(endpoint) {
  const inPart = (part, fields, values) =>
    fields.map((field) => fc.tuple(fc.constant(part), fc.constant(field), values));
  const mayMerge = endpoint.method === 'PUT' && endpoint.body;
  const inQuery = fc.oneof(
    oddText,
    oddText,
    fc.array(oddText),
    oddText.map((text) => [`/dept/options?${text}`]),
  );
  const inFields = [
    ...inPart('params', paramsOf(endpoint), oddText),
    ...inPart('query', fieldsOf(endpoint.query), inQuery),
    ...inPart(
      'body',
      [...fieldsOf(endpoint.body), ...(mayMerge ? ['base'] : [])],
      fc.oneof(oddText, oddValue),
    ),
    ...inPart(
      'body',
      fieldsOf(endpoint.body).filter((field) => field === 'parcels'),
      fc.array(fc.record({ keyId: oddText, sealed: oddText }), { maxLength: 2 }),
    ),
  ];
  const oddity = fc.oneof(
    ...inPart('headers', [...Object.values(writeHeaders), 'user-agent', 'accept-language'], fc.string()),
    ...inFields.map((arbitrary) => ({ weight: 8, arbitrary })),
  );
  return fc.oneof({ weight: 3, arbitrary: fc.tuple(oddity) }, fc.tuple(oddity, oddity));
}

/** The refusals of a caller, whatever was sent. A request that gets one has tested nothing. */
const turnedAway = [codes.accessTokenInvalid, codes.passwordChangeRequired, codes.tooManyRequests];

/** Handlers give these too, but any other answer is certainly a handler's. */
const beforeTheHandler = [codes.malformed, codes.invalid, codes.keyReused, codes.noSuchEndpoint];

/** The tables whose rows count against a limit. */
const fillingUp = [
  'apiKeys',
  'images',
  'recordTypeVersions',
  'recordTypes',
  'sentCodes',
  'signInFailures',
  'wrongCodes',
];

const groupOf = ({ name }) => name.split('.')[0];
const takesInput = ({ endpoint }) => endpoint.params ?? endpoint.query ?? endpoint.body;
const groups = [...new Set(endpoints.filter(takesInput).map(groupOf))];

test.for(groups)(
  'no odd value in any part of a request to %s makes the server fail',
  { timeout: 180_000 },
  async (group) => {
    const stage = await scene();
    const { userId } = await stage.admin.must(accountApi.me);
    const handled = [];
    let sent = 0;

    for (const { name, endpoint } of endpoints.filter((one) => groupOf(one) === group)) {
      const token = endpoint.access === 'public' ? undefined : stage.admin.accessToken;
      let good = await exampleOf(name, stage);

      async function send(oddities) {
        const request = { ...good, headers: {} };
        for (const [part, field, value] of oddities) request[part] = { ...request[part], [field]: value };
        // Wrong guesses count against an address.
        const address = `2001:db8:${(++sent).toString(16)}::1`;
        const answer = await stage.server.call(endpoint, request, {
          token,
          address,
          headers: request.headers,
        });

        expect(answer.status, name).toBeLessThan(500);
        expect(Object.values(codes), name).toContain(answer.code);
        expect(turnedAway, name).not.toContain(answer.code);
        if (!beforeTheHandler.includes(answer.code))
          handled.push(...oddities.filter(([part]) => part !== 'headers'));

        // A handler may have used the example up: the name is taken, the password another or an allowance spent.
        if (endpoint.method !== 'GET' || name === 'profileApi.sendCode') {
          for (const table of fillingUp) await stage.server.db.deleteFrom(table).execute();
          await stage.server.setPassword(userId, stage.server.adminPassword);
          good = await exampleOf(name, stage);
        }
        return answer;
      }

      await fc.assert(
        fc.asyncProperty(odditiesFor(endpoint), async (oddities) => {
          await send(oddities);
        }),
        { seed: 20_261_225, numRuns: repeats(40, 160) },
      );
      // Only their odd values can have stopped the others, since one more like them goes all the way.
      expect(await send([]), name).toMatchObject({ status: 200 });
    }
    expect(handled, 'odd fields that reached a handler').not.toEqual([]);
  },
);

const deep = '['.repeat(100_000) + ']'.repeat(100_000);

test('nor does a body of the wrong shape, or an address with bytes that are no text', async () => {
  const { server, admin } = await scene();
  const bodies = [
    '1e999',
    '"\\ud800"',
    'true',
    '[1e400,"\\u0000"]',
    '{"base":1e999,"__proto__":{"id":1}}',
    deep,
  ];
  for (const { name, endpoint } of endpoints) {
    const send = async (filler, query, payload) => {
      const url = `${basePath}${endpoint.path.replaceAll(/:\w+/g, filler)}?${query}`;
      const headers = endpoint.access === 'public' ? {} : { authorization: `Bearer ${admin.accessToken}` };
      const { statusCode } = await server.app.inject({ method: endpoint.method, url, headers, payload });
      expect([401, 403, 429], `${name} ${url} is turned away unread`).not.toContain(statusCode);
      expect(statusCode, `${name} ${url}`).toBeLessThan(500);
    };
    if (endpoint.method !== 'GET') for (const body of bodies) await send('1', '', body);
    for (const bytes of ['%00', '%ED%A0%80', '%FF']) {
      await send(bytes, '');
      for (const field of Object.keys(endpoint.query?.shape ?? {})) await send('1', `${field}=${bytes}`);
    }
  }
});

test('a broken, oversized or bottomless request gets a refusal that names the cause', async () => {
  const { server, admin, newUser } = await scene();
  const id = await newUser('kim');
  const send = async (method, url, payload) => {
    const headers = {
      authorization: `Bearer ${admin.accessToken}`,
      'accept-language': 'en',
      'content-type': 'application/json',
      [writeHeaders.key]: 'key',
    };
    const response = await server.app.inject({ method, url: basePath + url, payload, headers });
    return [response.statusCode, response.json().msg];
  };
  const manyIds = Array.from({ length: limits.idsInPath + 1 }, () => crypto.randomUUID()).join();

  expect(await send('POST', '/user', '{"username":')).toEqual([400, 'The request body is not valid JSON']);
  expect(await send('POST', '/user', 'null')).toEqual([400, 'The request body must be a JSON object']);
  expect(await send('POST', '/user', '')).toEqual([400, 'username: This is required']);
  expect(await send('POST', '/user', ' '.repeat(limits.bodyBytes + 1))).toEqual([
    413,
    'The request body is larger than 1 MB',
  ]);
  expect(await send('PUT', `/user/${id}`, `{"roleIds":${deep}}`)).toEqual([
    400,
    expect.stringContaining('roleIds'),
  ]);
  expect(await send('DELETE', `/user/${id}`, `{"base":{"roleIds":${deep}}}`)).toEqual([
    409,
    expect.any(String),
  ]);
  expect(await send('DELETE', `/user/${manyIds}`)).toEqual([400, 'ids: Choose at most 100 records at once']);
  expect(await send('GET', '/user/page?pageSize=1001')).toEqual([400, 'pageSize: Enter 1000 or less']);
  expect(await send('GET', '/user/%E0%A4/form')).toEqual([400, 'The request is malformed']);
  expect(await send('GET', '/nowhere')).toEqual([404, 'There is nothing at this address']);
});

test('each user has a request allowance of their own', async () => {
  const { admin, signedIn } = await scene({ requestsPerMinute: 5 });
  const kim = await signedIn({ username: 'kim' });
  for (let count = 0; count < 5; count++) await kim.must(userApi.options);

  expect(await kim.call(userApi.options)).toMatchObject({ status: 429, code: codes.tooManyRequests });
  expect(await admin.call(userApi.options)).toMatchObject({ status: 200 });
});

test(
  'no odd value in any part of a request about a type’s records makes the server fail',
  { timeout: 180_000 },
  async () => {
    const { admin } = await scene({ coded: [{ type: depots }] });
    const type = await designType(admin, { ...vehicles.definition, workflow: true });
    const form = (plate) => ({ plate, text: 'Hello', assigneeId: null });

    for (const [name, endpoint] of Object.entries(type.api)) {
      await fc.assert(
        fc.asyncProperty(odditiesFor(endpoint), async (oddities) => {
          const { id } = await admin.must(type.api.create, { body: { plate: crypto.randomUUID() } });
          const good = Object.entries(form(crypto.randomUUID())).filter(
            ([field]) => field in (endpoint.body?.shape ?? {}),
          );
          const params = { id, ids: id, step: 'finish' };
          const request = {
            params,
            query: { by: 'state' },
            body: endpoint.body && Object.fromEntries(good),
            headers: {},
          };
          for (const [part, field, value] of oddities) request[part] = { ...request[part], [field]: value };
          const { status } = await admin.call(endpoint, request, { headers: request.headers });
          expect(status, name).toBeLessThan(500);
        }),
        { seed: 20_261_231, numRuns: repeats(40, 160) },
      );
    }
  },
);
