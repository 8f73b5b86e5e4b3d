import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { newSecret } from '../support/endpoints/device-examples';
import { faultReports } from '../support/record-types';
import { repeats } from '../support/repeats';
import { sealerWith } from '../support/shared-tablet';
import { racingNodes } from './support';

const code = { id: 'code', kind: 'text', label: { en: 'Code' } };
const designWith = (...fields) => ({ ...faultReports, fields: [...faultReports.fields, ...fields] });

/** The administrator at each of two nodes. */
async function twoNodes() {
  // This leaves time between the check of a value and the commit that takes it.
  const { nodes, admin } = await racingNodes('records', 20);
  return nodes.map((node) => node.as(admin));
}

const add = (node, body, key: string = randomUUID()) =>
  node.call('POST', '/records/faults', { title: 'Leak', ...body }, { 'idempotency-key': key });

const rowsAt = async (node) => (await node.must('GET', '/sync/records:faults')).rows;

test('records that are added side by side on two nodes get numbers without a gap, and only one takes a unique value', async () => {
  const nodes = await twoNodes();
  await nodes[0].must('POST', '/record-types', designWith({ ...code, unique: true }));
  const rounds = repeats(10, 60);

  for (let round = 0; round < rounds; round++) {
    const key = randomUUID();
    const [rivals, others, copies] = await Promise.all(
      [
        [`a${round}`, `A${round}`].flatMap((value) => nodes.map((node) => add(node, { code: value }))),
        [...nodes, ...nodes].map((node) => add(node, {})),
        nodes.map((node) => add(node, {}, key)),
      ].map((calls) => Promise.all(calls)),
    );
    expect(rivals.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 400, 400, 400]);
    expect(others.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    expect(copies[1].data.id).toBe(copies[0].data.id);
  }

  for (const node of nodes) {
    const numbers = (await rowsAt(node)).map(({ number }) => number).toSorted((a, b) => a - b);
    expect(numbers).toEqual(Array.from({ length: rounds * 6 }, (_, at) => at + 1));
    expect((await node.must('GET', '/records/faults/page')).total).toBe(rounds * 6);
  }
});

test('a type that is saved on one node holds on the other at once', async () => {
  const [a, b] = await twoNodes();
  expect((await add(b, {})).status).toBe(404);
  await a.must('POST', '/record-types', faultReports);
  expect((await add(b, {})).status).toBe(200);

  await a.must('PUT', '/record-types/faults', designWith({ ...code, required: true }));
  expect(await add(b, {})).toMatchObject({ status: 400, data: { fields: { code: expect.any(String) } } });
  expect((await add(b, { code: 'X' })).status).toBe(200);
  await b.must('PUT', '/record-types/faults', designWith({ ...code, unique: true }));
  expect((await add(a, { code: 'x' })).status).toBe(400);
  await a.must('DELETE', '/record-types/faults');
  expect(await add(b, {})).toMatchObject({ msg: expect.stringContaining('archived') });
  expect((await add(b, { typeVersion: 1 })).status).toBe(200);
});

test('a field that is made unique on one node while the other takes a duplicate ends as one or the other', async () => {
  const [a, b] = await twoNodes();
  await a.must('POST', '/record-types', designWith(code));

  for (let round = 0; round < repeats(10, 60); round++) {
    await add(a, { code: `c${round}` });
    const [added, saved] = await Promise.all([
      add(b, { code: `c${round}` }),
      a.call('PUT', '/record-types/faults', designWith({ ...code, unique: true })),
    ]);
    expect([added.status, saved.status].toSorted((x, y) => x - y)).toEqual([200, 400]);
    if (added.status === 200) await a.must('DELETE', `/records/faults/${added.data.id}`);
    await a.must('PUT', '/record-types/faults', designWith(code));
  }
});

test('parcels that are carried to both nodes, while their author sends the same changes, are applied once and in order', async () => {
  const nodes = await twoNodes();
  await nodes[0].must('POST', '/record-types', faultReports);
  const secret = newSecret();
  await nodes[0].must('POST', '/device/share', { secret, name: 'Gate' });
  const { seal, outcomeOf } = await sealerWith(
    await nodes[1].must('POST', '/device/enrol', { secret }),
    Date,
  );
  const titles = ['Leak', 'Crack', 'Rust', 'Dent'];
  const parcels = await Promise.all(
    titles.map((title, at) => seal(at + 1, { path: '/records/faults', key: title, body: { title } })),
  );

  const [atFirst, atSecond, own] = await Promise.all([
    nodes[0].must('POST', '/parcels', { parcels }),
    nodes[1].must('POST', '/parcels', { parcels }),
    add(nodes[1], {}, 'Leak'),
  ]);

  for (const deliveries of [atFirst, atSecond])
    expect(await Promise.all(deliveries.map(outcomeOf))).toEqual(titles.map(() => 'applied'));
  const rows = await rowsAt(nodes[0]);
  expect(rows.map(({ title }) => title)).toEqual(titles);
  expect(own.data.id).toBe(rows[0].id);
});
