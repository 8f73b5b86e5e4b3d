import { expect, test } from 'vitest';
import { batchApi } from '#contract/batch';
import { departmentApi } from '#contract/departments';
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
