import { expect, test } from 'vitest';
import { Unreachable } from './errors';
import { createTransport } from './transport';

const downloadOf = (body, headers) =>
  createTransport({ baseUrl: '', fetch: () => Promise.resolve(new Response(body, { headers })) })({
    method: 'GET',
    path: '/user/export',
    download: true,
  });

test.for([
  ["attachment; filename*=UTF-8''%E7%94%A8%E6%88%B7.csv; filename=other.csv", '用户.csv'],
  ['attachment; filename=%E7%94%A8%E6%88%B7.xlsx', '用户.xlsx'],
  ['attachment; filename="my users.xlsx"', 'my users.xlsx'],
])('a download with %s is named %s', async ([disposition, name]) => {
  const { data } = await downloadOf(new Uint8Array([80, 75, 255]), { 'content-disposition': disposition });
  expect([data.name, data.size]).toEqual([name, 3]);
});

test('a refusal inside a 200 is not saved as the file, nor is a portal’s page', async () => {
  const refusal = JSON.stringify({ code: 'A0230', msg: 'Expired' });
  await expect(downloadOf(refusal, { 'content-type': 'application/json' })).rejects.toMatchObject({
    code: 'A0230',
  });
  await expect(downloadOf('<h1>Welcome</h1>', { 'content-type': 'text/html' })).rejects.toBeInstanceOf(
    Unreachable,
  );
});
