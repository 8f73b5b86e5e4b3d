import { expect, onTestFinished, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { timeOf } from '@/offline/outbox/made-at';
import { lost } from '../support/device/link';
import { deviceScene, standingOf } from '../support/device/scene';

const [minuteMs, dayMs] = [60_000, 86_400_000];

/** A tab on a device whose clock can be set, while the server's stays right. Time passes only when told to. */
async function tabWithClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const stage = await deviceScene();
  const network = { link: stage.wire };
  const tab = stage.device.openTab([], (url, init) => network.link(url, init));
  onTestFinished(() => tab.close());
  let wrongByMs = 0;
  const pass = (ms) => vi.setSystemTime(Date.now() + ms);
  const probe = () => tab.client.call(accountApi.me).catch(() => undefined);

  return {
    ...stage,
    tab,
    network,
    pass,
    probe,
    setWrongBy: (days) => {
      pass(days * dayMs - wrongByMs);
      stage.server.clock.advance(wrongByMs - days * dayMs);
      wrongByMs = days * dayMs;
    },
    connect: async (link) => {
      network.link = link;
      await probe();
      await tab.send();
    },
  };
}

test.for([
  { synced: -45, edited: -45, sent: -45 },
  { synced: -45, edited: -45, sent: 0 },
  { synced: -45, edited: 0, sent: 0 },
  { synced: 45, edited: 0, sent: 0 },
  { synced: 0, edited: 45, sent: 45 },
])(
  'the log has an edit’s true time, with the clock wrong by $synced, $edited and $sent days at sync, edit and send',
  async ({ synced, edited, sent }) => {
    const { server, tab, wire, hire, auditOf, pass, probe, setWrongBy, connect } = await tabWithClock();
    setWrongBy(synced);
    await probe();
    await connect(lost);
    pass(minuteMs);
    setWrongBy(edited);
    const [change, trueTime] = [hire('kim'), server.clock.now()];
    await tab.submit([change]);
    pass(minuteMs);
    setWrongBy(sent);
    await connect(wire);

    expect(await auditOf(change.recordId)).toMatchObject([{ madeAt: trueTime }]);
  },
);

test('a time that no offset explains is not reported', async () => {
  const { tab, wire, hire, auditOf, probe, setWrongBy, connect } = await tabWithClock();
  await probe();
  await connect(lost);
  setWrongBy(-45);
  const change = hire('kim');
  await tab.submit([change]);
  setWrongBy(0);
  await connect(wire);

  expect(await auditOf(change.recordId)).toMatchObject([{ madeAt: null }]);
});

test.for([
  [0, 365],
  [-365, 0],
])(
  'a clock wrong by %i days at a lost send, and by %i after it, does not park the change',
  async ([before, after]) => {
    const { device, network, wire, queue, hire, userOf, setWrongBy, connect } = await tabWithClock();
    const [{ recordId }] = await queue(hire('kim'));
    setWrongBy(before);
    await connect((url, init) => (init.method === 'GET' ? wire(url, init) : lost()));
    setWrongBy(after);
    await connect(network.link);
    expect(await standingOf(device)).toEqual(['unsent']);

    await connect(wire);
    expect(await userOf(recordId)).toMatchObject({ username: 'kim' });
  },
);

test.for([-45, 0])(
  'a change shows its true time after a sync 45 days slow, with the clock wrong by %i',
  async (days) => {
    const { server, tab, hire, pass, probe, setWrongBy, connect } = await tabWithClock();
    setWrongBy(-45);
    await probe();
    await connect(lost);
    pass(minuteMs);
    setWrongBy(days);
    await tab.submit([hire('kim')]);
    expect(tab.entries().map(timeOf)).toEqual([server.clock.now()]);
  },
);
