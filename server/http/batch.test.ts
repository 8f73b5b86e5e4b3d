import { expect, onTestFinished, test, vi } from 'vitest';
import { batchApi } from '#contract/batch';
import { departmentApi } from '#contract/departments';
import { limits } from '#contract/limits';
import { endpoints } from '../../tests/support/endpoints/all';
import { scene } from '../../tests/support/server-scene';

test('each read of a batch is answered as it would be alone, under its own permission', async () => {
  const kim = await (await scene()).signedIn({ username: 'kim' });
  const paths = ['/dept/options', '/sync/users', '/sync/my-notices?cursor=nonsense'];
  expect(await kim.must(batchApi.read, { query: { paths } })).toMatchObject([
    { status: 200, data: await kim.must(departmentApi.options) },
    { status: 403, code: 'A0301' },
    { status: 409, code: 'A0409' },
  ]);
});

test.for([['/batch'], ['/user/export'], ['/notices/1/detail'], Array(21).fill('/dept/options')])(
  'a batch takes only a few catch-up reads: %s',
  async (paths) => {
    const { admin } = await scene();
    expect(await admin.call(batchApi.read, { query: { paths } })).toMatchObject({ status: 400 });
  },
);

const adding = (code, more = {}) => ({
  method: 'POST',
  path: '/dept',
  body: JSON.stringify({ parentId: '0', name: code, code }),
  key: crypto.randomUUID(),
  ...more,
});
const statusesOf = async (caller, changes) =>
  (await caller.must(batchApi.write, { body: { changes } })).map(({ status }) => status);
const codesIn = async ({ db }) =>
  (
    await db.selectFrom('departments').select('code').where('code', 'like', 'd-%').orderBy('code').execute()
  ).map(({ code }) => code);

/** Calls `act` once for each change, as it begins. */
function onEachChange({ app }, act) {
  const { inject } = app;
  vi.spyOn(app, 'inject').mockImplementation(function (options) {
    if (options.url.endsWith('/dept')) act();
    return inject.call(this, options);
  });
}

test('each change of a batch is applied, logged and receipted as if it had come alone', async () => {
  const { admin, server, auditOf } = await scene();
  const madeAt = new Date(server.clock.now() - 60_000);
  const [alone, batched] = [adding('d-1'), adding('d-2', { madeAt: madeAt.toISOString() })];
  const sendAlone = ({ body, key }) =>
    admin.must(departmentApi.create, { body: JSON.parse(body) }, { headers: { 'idempotency-key': key } });
  const first = await sendAlone(alone);

  const from = { address: '192.0.2.7', headers: { 'user-agent': 'A tablet' } };
  const verdicts = await admin.must(batchApi.write, { body: { changes: [alone, batched] } }, from);
  expect(verdicts).toMatchObject([
    { status: 200, data: first },
    { status: 200, data: await sendAlone(batched) },
  ]);
  expect(await codesIn(server)).toEqual(['d-1', 'd-2']);
  expect(await auditOf(verdicts[1].data.id)).toMatchObject([
    { action: 'POST /dept', address: '192.0.2.7', userAgent: 'A tablet', madeAt: madeAt.getTime() },
  ]);
  expect(
    await server.db.selectFrom('auditLog').select('id').where('action', '=', 'POST /batch').execute(),
  ).toEqual([]);
});

test('each change needs its own permission, and is refused in its own language', async () => {
  const kim = await (await scene()).signedIn({ username: 'kim' });
  const changes = [adding('d-1', { language: 'zh-cn', onRefusal: 'continue' }), adding('d-2')];
  expect(await kim.must(batchApi.write, { body: { changes } })).toMatchObject([
    { status: 403, msg: expect.stringMatching(/\p{Script=Han}/u) },
    { status: 403, msg: expect.stringMatching(/^[ -~]+$/) },
  ]);
});

test('a refusal ends the batch, unless its change says otherwise', async () => {
  const { admin, server } = await scene();
  const changes = [
    adding('d-1'),
    adding('d-1', { onRefusal: 'continue' }),
    adding('d-2'),
    adding('d-2'),
    adding('d-3'),
  ];
  expect(await statusesOf(admin, changes)).toEqual([200, 400, 200, 400]);
  expect(await codesIn(server)).toEqual(['d-1', 'd-2']);
});

test('continueUnlessAgreed goes on after a clash, and stops where a colleague set the same value', async () => {
  const { admin, newDepartment } = await scene();
  const path = `/dept/${await newDepartment('Theirs')}`;
  const naming = (name) => {
    const body = JSON.stringify({ name, base: { name: 'Old' }, exactBase: true });
    return { method: 'PUT', path, body, key: name, onRefusal: 'continueUnlessAgreed' };
  };
  expect(await statusesOf(admin, [naming('Mine'), naming('Theirs'), adding('d-1')])).toEqual([409, 409]);
});

test('each change counts as a request, and a 429 ends the batch with the time to wait', async () => {
  const { admin, server } = await scene({ requestsPerMinute: 4 });
  const changes = ['d-1', 'd-2', 'd-3', 'd-4'].map((code) => adding(code, { onRefusal: 'continue' }));
  expect(await admin.must(batchApi.write, { body: { changes } })).toMatchObject([
    { status: 200 },
    { status: 200 },
    { status: 429, code: 'A0502', retryAfter: expect.any(Number) },
  ]);
  expect(await codesIn(server)).toEqual(['d-1', 'd-2']);
});

test('a batch begins no change after four seconds', async () => {
  const { admin, server } = await scene();
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  onEachChange(server, () => vi.advanceTimersByTime(1500));
  expect(
    await statusesOf(
      admin,
      ['d-1', 'd-2', 'd-3', 'd-4'].map((code) => adding(code)),
    ),
  ).toEqual([200, 200, 200]);
});

test('a batch stops when its caller has left', async () => {
  const { admin, server } = await scene();
  const url = await server.listen();
  const requests = [];
  server.app.server.on('request', (request, response) =>
    requests.push({ request, end: vi.spyOn(response, 'end') }),
  );
  onEachChange(server, () => requests[0].request.socket.destroy());

  const sending = fetch(`${url}/prod-api/batch`, {
    method: 'POST',
    headers: { authorization: `Bearer ${admin.accessToken}` },
    body: JSON.stringify({ changes: [adding('d-1'), adding('d-2')] }),
  });
  await expect(sending).rejects.toThrow('fetch failed');
  await vi.waitFor(() => expect(requests[0].end).toHaveBeenCalled(), 10_000);
  expect(await codesIn(server)).toEqual(['d-1']);
});

test('a batch takes no public call, upload, secret or batch, however its path is spelt', async () => {
  const { admin } = await scene();
  const fieldsOf = ({ body, query }) => Object.keys({ ...body?.shape, ...query?.shape }).join();
  const barred = endpoints
    .map(({ endpoint }) => endpoint)
    .filter(({ method }) => method !== 'GET')
    .filter(
      (one) =>
        one.access === 'public' ||
        one.upload ||
        one.secret ||
        one === batchApi.write ||
        /password/i.test(fieldsOf(one)),
    );
  expect(barred.length).toBeGreaterThan(10);
  for (const { method, path: pattern } of barred) {
    const plain = pattern.replaceAll(/:\w+/g, '1');
    const escaped = `/%${plain.charCodeAt(1).toString(16)}${plain.slice(2)}`;
    const paths = [plain, escaped, `${plain}?a=1`, `/dept/..${plain}`, `/../prod-api${plain}`];
    const changes = paths.map((path) => ({ method, path, key: 'key', onRefusal: 'continue' }));
    const verdicts = await admin.must(batchApi.write, { body: { changes } });
    expect(
      verdicts.map(({ msg }) => msg),
      pattern,
    ).toEqual(paths.map(() => 'This call cannot be part of a batch'));
  }
});

test('a path that leads nowhere is one change’s refusal, and too many changes are the batch’s', async () => {
  const { admin, server } = await scene();
  const astray = ['/nowhere', '/../index.html', '/%E0%A4'].map((path) =>
    adding('d-1', { path, onRefusal: 'continue' }),
  );
  expect(await statusesOf(admin, astray)).toEqual([404, 404, 400]);

  const changes = Array.from({ length: limits.changesInBatch + 1 }, (_, at) => adding(`d-${at}`));
  expect(await admin.call(batchApi.write, { body: { changes } })).toMatchObject({
    status: 400,
    msg: 'changes: Choose at most 100',
  });
  expect(await codesIn(server)).toEqual([]);
});
