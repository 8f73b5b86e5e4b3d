import { expect, test, vi } from 'vitest';
import { createGatherer } from './gather';

const get = (path) => ({ method: 'GET', path });

test('reads that begin together share a request, and each gets its own answer or refusal', async () => {
  const data = [
    { status: 200, code: '00000', data: ['HQ'], msg: '' },
    { status: 409, code: 'A0409', data: null, msg: 'Start again' },
  ];
  const send = vi.fn(async () => ({ data, fromDevice: false }));
  const { gather, take } = createGatherer(send);
  expect(take(get('/dept/options'))).toBeUndefined();

  gather();
  expect(take(get('/user/page'))).toBeUndefined();
  const answers = await Promise.allSettled([
    take(get('/dept/options')),
    take(get('/sync/users?cursor=1.a-b')),
  ]);
  expect(answers).toMatchObject([{ value: { data: ['HQ'] } }, { reason: { code: 'A0409' } }]);
  expect(send).toHaveBeenCalledOnce();
  expect(take(get('/dept/options'))).toBeUndefined();
});

test('a read with no company goes as it is', async () => {
  const send = vi.fn(async () => ({ data: [], fromDevice: false }));
  const { gather, take } = createGatherer(send);
  gather();
  await take(get('/dept/options'));
  expect(send).toHaveBeenCalledExactlyOnceWith(get('/dept/options'));
});
