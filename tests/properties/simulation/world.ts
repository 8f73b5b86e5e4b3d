import { expect, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { noticeApi, publishStates } from '#contract/notices';
import { formFrom } from '@/manage/collection';
import { syncKind } from '@/sync/sync-kind';
import { type Account, byId, forgetDevices, openDevice } from '../../support/device';
import type { scene } from '../../support/server-scene';
import { among, createEditor } from './editor';
import { createIntents } from './intents';
import { kinds, type Resource } from './kinds';
import { createLedger, type Records } from './ledger';
import { createNetwork, quiet } from './network';
import { type Step, tabCount } from './steps';
import { watchedLinks } from './watched-links';

type Scene = Awaited<ReturnType<typeof scene>>;

/** Two users, each with a device and two tabs, and a few records that both of them edit. */
export async function openWorld(stage: Scene, accounts: readonly Account[], resources: readonly Resource[]) {
  const { server } = stage;
  forgetDevices();
  let token = '';
  async function signIn() {
    token = (await server.signIn(accounts[0].username, accounts[0].password)).accessToken;
  }
  await signIn();
  const call = async (endpoint, input = {}) => (await server.call(endpoint, input, { token })).data;
  const onServer = async (resource: Resource) => (await call(kinds[resource].api.sync)).rows;
  const scenery = new Set((await Promise.all(resources.map(onServer))).flat().map(({ id }) => id));

  /** The forms of the run's records, and for an item its dictionary. */
  async function recordsIn(rowsOf: (resource: Resource) => unknown) {
    const records: Records = {};
    for (const resource of resources) {
      for (const { id, dictId, ...row } of await rowsOf(resource))
        if (!scenery.has(id))
          records[id] = { ...formFrom(kinds[resource].collection, row), ...(dictId && { dictId }) };
    }
    return records;
  }

  for (const name of ['one', 'two']) {
    const body = { name, code: name, dictCode: name, parentId: '0', label: name, value: name, type: 1 };
    const more = {
      username: name,
      nickname: name,
      roleIds: [stage.roles.staff],
      title: name,
      content: '<p>1</p>',
    };
    for (const resource of resources)
      await call(kinds[resource].api.create, { params: { code: name }, body: { ...body, ...more } });
  }

  let stepCount = 0;
  let wrongByMs = 0;
  const startedAt = server.clock.now();
  const people = accounts.map(() => createIntents(() => stepCount));
  const ledger = createLedger(await recordsIn(onServer), people, () => stepCount);
  const network = createNetwork();
  const devices = [await openDevice(server, accounts[0]), await openDevice(server, accounts[1])];

  /** What the server pushes after a write. */
  function announce() {
    for (const { tab, isLive } of seats) if (isLive) void tab.refresh();
  }

  const linkOf = watchedLinks(server, network, {
    stepNow: () => stepCount,
    async onApplied(sending) {
      const before = ledger.present();
      ledger.observe(await recordsIn(onServer), sending);
      if (ledger.present() !== before) announce();
    },
  });

  function openSeat(number: number) {
    const device = devices[number % 2];
    const tab = device.openTab(resources, linkOf(number % 2));
    const twin = () => seats[(number + 2) % tabCount].editor;
    const intents = people[number % 2];
    const editor = createEditor(tab, { intents, resources, scenery, roleId: stage.roles.staff, twin });
    // As a page does with the reading stored beside its account.
    tab.client.clock.restore(device.client.clock.lastReading());
    return { device, tab, editor, isLive: false };
  }
  for (const device of devices) for (const resource of resources) await device.pull(resource);
  const seats = Array.from({ length: tabCount }, (_, number) => openSeat(number));
  await quiet();

  /** What a page does when it starts, or hears that the server is back. */
  const reconnect = (seat) =>
    void seat.tab.client.call(accountApi.me).then(
      () => {
        seat.isLive = true;
        return Promise.all([seat.tab.send(), seat.tab.refresh()]);
      },
      () => undefined,
    );

  /** A refresh token that turns up long after it was replaced ends its session. */
  async function signInAgain() {
    for (const device of devices) if (!(await device.vault.read())) await device.signIn();
  }

  async function publishOrRevoke(pick: number) {
    const notice = resources.includes('notices') && among(await onServer('notices'), pick);
    if (!notice) return;
    const action = notice.publishStatus === publishStates.published ? 'revoke' : 'publish';
    await call(noticeApi[action], { params: notice });
    announce();
  }

  /** Sets the devices' clock, which shares `Date` with the server's, and keeps the server's right. */
  function setClock(nextMs: number) {
    vi.setSystemTime(Date.now() + nextMs - wrongByMs);
    server.clock.advance(wrongByMs - nextMs);
    wrongByMs = nextMs;
  }

  async function perform(step: Step) {
    switch (step.kind) {
      case 'carry':
        return network.carry(step.parcel, step.fate, step.stop);
      case 'carry changes':
        return network.carryChanges(step.fate, step.stop);
      case 'flow':
        return network.flow();
      case 'wait':
        return void vi.advanceTimersByTime(step.ms);
      case 'set clock':
        return setClock(step.wrongByMs);
      case 'expire tokens':
        server.clock.advance(16 * 60_000);
        return signIn();
      case 'publish or revoke':
        return publishOrRevoke(step.row);
      case 'restart':
        network.cut();
        for (const seat of seats) seat.isLive = false;
        return server.restart();
      case 'reload':
        seats[step.tab].tab.close();
        seats[step.tab] = openSeat(step.tab);
        return reconnect(seats[step.tab]);
      case 'go offline':
        for (const seat of seats.filter(({ device }) => device === seats[step.tab].device)) {
          seat.isLive = false;
          seat.tab.client.reachability.lost();
        }
        return undefined;
      case 'reconnect':
        await signInAgain();
        return reconnect(seats[step.tab]);
      default:
        return seats[step.tab].editor.act(step);
    }
  }

  const pillOf = ({ tab, isLive }) =>
    syncKind({
      ...tab.facts(),
      isInTouch: isLive,
      extras: 'stored',
      keepsLists: true,
    });

  async function expectPillsToBeTrue() {
    for (const seat of seats) {
      const pill = pillOf(seat);
      const outbox = await seat.device.entries();
      expect(pill === 'needsYou', 'the pill asks for a decision').toBe(outbox.some(({ parked }) => parked));
      if (pill !== 'synced') continue;
      expect(outbox, '"Synced" with changes unsent').toEqual([]);
      expect(await recordsIn(seat.tab.shown), '"Synced" with a list behind').toEqual(ledger.present());
    }
  }

  async function take(step: Step) {
    // The time of a change is its name among the intents.
    vi.advanceTimersByTime(1);
    stepCount++;
    await perform(step);
    await quiet();
    await expectPillsToBeTrue();
  }

  /** Lets a sound network and some time do what they can. */
  async function heal(isDone: () => boolean) {
    for (let round = 0; round < 5; round++) {
      await signIn();
      await take({ kind: 'flow' });
      // One tab a device: the others have to learn from it.
      for (const tab of [0, 1]) await take({ kind: 'reconnect', tab });
      await take({ kind: 'flow' });
      // Short waits pass a lock from tab to tab; a long one outlasts a back-off or a closed tab's lock.
      for (let turn = 0; turn < 10 && !isDone(); turn++) {
        await take({ kind: 'wait', ms: turn % 4 === 3 ? 20_000 : 100 });
        await take({ kind: 'flow' });
      }
      if (isDone()) break;
    }
  }

  return {
    seats,
    ledger,
    take,
    heal,
    pillOf,
    rowsOnServer: async (resource: Resource) => byId(await onServer(resource)),

    /** The times of making that the log has taken, and that lie before the run began. */
    impossibleTimes: () =>
      server.db.selectFrom('auditLog').select('madeAt').where('madeAt', '<', startedAt).execute(),

    async close() {
      for (const { tab } of seats) tab.close();
      network.cut();
      await quiet();
      setClock(0);
      for (const resource of resources.toReversed()) {
        const rows = server.db.deleteFrom(kinds[resource].table);
        await rows.where('id', 'not in', ['', ...scenery]).execute();
      }
      for (const table of ['auditLog', 'receipts', 'sessions'] as const)
        await server.db.deleteFrom(table).execute();
    },
  };
}
