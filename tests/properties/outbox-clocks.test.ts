import { expect, onTestFinished, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { lost } from '../support/device-link';
import { deviceScene } from '../support/device-scene';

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

test('a clock that jumps a year ahead does not park a change that awaits its answer', async () => {
  const { tab, network, wire, hire, userOf, probe, setWrongBy, connect } = await tabWithClock();
  await probe();
  network.link = lost;
  const change = hire('kim');
  await tab.submit([change]);
  setWrongBy(365);
  await tab.send();
  expect(tab.entries().map(({ parked }) => parked)).toEqual([undefined]);

  await connect(wire);
  expect(await userOf(change.recordId)).toMatchObject({ username: 'kim' });
});
