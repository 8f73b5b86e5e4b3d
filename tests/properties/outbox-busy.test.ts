import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { awaitsAnswer } from '@/offline/outbox/entry';
import { syncKind } from '@/sync/status/sync-kind';
import { turnedAway } from '../support/device/link';
import { deviceScene, standingOf } from '../support/device/scene';
import { quiet } from './simulation/network';

const busy = (seconds = 1) =>
  Response.json(
    { code: 'A0502', msg: 'Wait', data: { busy: true } },
    { status: 429, headers: { 'retry-after': `${seconds}` } },
  );

afterEach(() => void vi.useRealTimers().restoreAllMocks());

test.for([
  [0, 7000],
  [0.5, 10_500],
])(
  'a 429 keeps every tab and the worker away for the time asked, and a random part more',
  async ([drawn, ms]) => {
    const { device, wire, queue, hire } = await deviceScene();
    vi.useFakeTimers({ toFake: ['Date'] });
    vi.spyOn(Math, 'random').mockReturnValue(drawn);
    await queue(hire('kim'));
    const waiting = { kind: 'later', obstacle: 'busy' };
    expect(await device.connect(async () => busy(7)).drain()).toEqual({ ...waiting, notBeforeMs: ms });

    const link = vi.fn(wire);
    vi.advanceTimersByTime(ms - 1);
    expect(await device.connect(link).drain()).toEqual({ ...waiting, notBeforeMs: 1 });
    expect(link).not.toHaveBeenCalled();
    vi.advanceTimersByTime(1);
    expect(await device.drain()).toEqual({ kind: 'empty' });
  },
);

test('neither a clock that is set back nor a server that asks for a day holds the outbox for long', async () => {
  const { device, queue, hire } = await deviceScene();
  vi.useFakeTimers({ toFake: ['Date'] });
  await queue(hire('kim'));
  const { notBeforeMs } = await device.connect(async () => busy(86_400)).drain();
  expect(notBeforeMs).toBeLessThanOrEqual(600_000);
  vi.setSystemTime(Date.now() - 1000);
  expect(await device.drain()).toEqual({ kind: 'empty' });
});

test('a form settles for "on this device", the pill says busy, and the tab sends when its turn has come', async () => {
  const { device, wire, hire } = await deviceScene();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  const link = vi.fn(wire).mockResolvedValueOnce(busy(5));
  const tab = device.openTab([], link);
  onTestFinished(() => tab.close());
  const pill = () => syncKind(tab.facts());

  const saving = [tab.submit([hire('kim')])];
  await quiet();
  saving.push(tab.submit([hire('lee')]));
  await Promise.all([tab.send(), quiet()]);
  vi.advanceTimersByTime(3000);
  expect((await Promise.all(saving)).flat()).toEqual([{ kind: 'queued' }, { kind: 'queued' }]);
  expect(pill()).toBe('busy');
  expect(link).toHaveBeenCalledOnce();

  vi.advanceTimersByTime(7000);
  await vi.waitFor(() => expect(tab.entries()).toEqual([]), 10_000);
  expect(link).toHaveBeenCalledTimes(2);
});

test('a 429 to a token refresh signs nobody out, and is waited out like any other', async () => {
  const { server, device, wire, queue, hire } = await deviceScene();
  await queue(hire('kim'), hire('lee'));
  server.clock.advance(16 * 60_000);
  const { drain } = device.connect(async (url, init) => (url.includes('refresh') ? busy() : wire(url, init)));
  expect(await drain()).toMatchObject({ kind: 'later', obstacle: 'busy' });
  expect(await device.vault.read()).toMatchObject({ userId: device.owner });
  expect(await standingOf(device)).toEqual(['unsent', 'unsent']);
});

test('a used-up allowance keeps the change and its Undo, and no tab calls the server busy', async () => {
  const { device, queue, hire } = await deviceScene();
  await queue(hire('kim'));
  const link = vi.fn(async () => turnedAway(3600));
  for (const tab of [device.connect(link), device.connect(link)])
    expect(await tab.drain()).toMatchObject({ kind: 'later', obstacle: 'overLimit' });
  expect(link).toHaveBeenCalledOnce();
  expect(await device.outbox.discard((await device.entries())[0])).toBe(true);
});

test('while the database is away, only the change that met the outage loses its Undo', async () => {
  const { device, queue, hire } = await deviceScene();
  const { drain } = device.connect(async () =>
    Response.json({ code: 'B0503', msg: 'Away' }, { status: 503 }),
  );
  for (const name of ['kim', 'lee', 'max']) {
    await queue(hire(name));
    expect(await drain()).toMatchObject({ obstacle: 'databaseAway' });
  }
  expect((await device.entries()).map(awaitsAnswer)).toEqual([true, false, false]);
  expect(await device.drain()).toEqual({ kind: 'empty' });
  expect(await device.entries()).toEqual([]);
});
