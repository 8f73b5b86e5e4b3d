import { expect, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { type Entry, trackBlockers } from '@/offline/outbox/entry';
import { syncKind } from '@/sync/status/sync-kind';
import { type Account, forgetDevices, openDevice, type Tab } from '../../support/device/device';
import type { TestServer } from '../../support/server';
import { createNetwork, quiet } from './network';
import { tabCount } from './script';
import { type Sending, watchedLinks } from './watched-links';

/** What one simulation has of its own: the people, and the judge of what they bring about. */
interface Story<Editor> {
  /** Renews the session with which the simulation itself calls the server. */
  signIn: () => Promise<void>;
  editorAt: (tab: Tab, number: number) => Editor;
  /** Takes a step that is not the network's or a device's. */
  perform: (step) => unknown;
  /** Tells whether the change that the server has just accepted altered anything. */
  onApplied: (sending: Sending) => Promise<boolean>;
  /** For a tab whose pill says "Synced". */
  expectSynced: (tab: Tab, number: number) => unknown;
  afterStep?: (outboxes: readonly (readonly Entry[])[], step) => void;
  /** What else a page does when it starts, or hears that the server is back. */
  onContact?: (seat) => Promise<unknown>;
  ensureType?: (number: number, version: number) => Promise<void>;
}

/** The entries that are neither parked nor behind a parked one. */
export function stillGoing(entries: readonly Entry[]) {
  const visit = trackBlockers();
  return entries.filter((entry) => !visit(entry) && !entry.parked);
}

/** Two users, each with a device and two tabs, on a network that does only what a step tells it to. */
export async function openDevices<Editor>(
  server: TestServer,
  accounts: readonly Account[],
  resources: readonly string[],
  story: Story<Editor>,
) {
  forgetDevices();
  let stepCount = 0;
  let wrongByMs = 0;
  /** Thrown inside a batch, a failed check would only be a server fault, which a device gets over. */
  const failures: unknown[] = [];
  const network = createNetwork();
  const devices = [await openDevice(server, accounts[0]), await openDevice(server, accounts[1])];

  /** What the server pushes after a write. */
  function announce() {
    for (const { tab, isLive } of seats) if (isLive) void tab.refresh();
  }

  const linkOf = watchedLinks(server, network, {
    stepNow: () => stepCount,
    async onApplied(sending) {
      if (await story.onApplied(sending).catch((error) => void failures.push(error))) announce();
    },
  });

  function openSeat(number: number) {
    const device = devices[number % 2];
    const tab = device.openTab(resources, linkOf(number % 2), {
      ensureType: (_, version) => story.ensureType?.(number, version),
    });
    // As a page does with the reading stored beside its account.
    tab.client.clock.restore(device.client.clock.lastReading());
    return { device, tab, editor: story.editorAt(tab, number), isLive: false };
  }
  for (const device of devices) for (const resource of resources) await device.pull(resource);
  const seats = Array.from({ length: tabCount }, (_, number) => openSeat(number));
  await quiet();

  /** What a page does when it starts, or hears that the server is back. */
  const reconnect = (seat) =>
    void seat.tab.client.call(accountApi.me).then(
      () => {
        seat.isLive = true;
        return Promise.all([seat.tab.send(), seat.tab.refresh(), story.onContact?.(seat)]);
      },
      () => undefined,
    );

  /** A refresh token that turns up long after it was replaced ends its session. */
  async function signInAgain() {
    for (const device of devices) if (!(await device.vault.read())) await device.signIn();
  }

  /** Sets the devices' clock, which shares `Date` with the server's, and keeps the server's right. */
  function setClock(nextMs: number) {
    vi.setSystemTime(Date.now() + nextMs - wrongByMs);
    server.clock.advance(wrongByMs - nextMs);
    wrongByMs = nextMs;
  }

  async function perform(step) {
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
        return story.signIn();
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
        return story.perform(step);
    }
  }

  const pillOf = ({ tab, isLive }) =>
    syncKind({
      ...tab.facts(),
      isInTouch: isLive,
      extras: 'stored',
      keepsLists: true,
    });

  async function expectPillsToBeTrue(outboxes: readonly (readonly Entry[])[]) {
    for (const [number, seat] of seats.entries()) {
      const [pill, outbox] = [pillOf(seat), outboxes[number % 2]];
      const { lost, files } = await seat.device.outbox.list(seat.device.owner);
      expect(pill === 'needsYou', 'the pill asks for a decision').toBe(
        lost > 0 || outbox.some(({ parked }) => parked) || files.some(({ refusal }) => refusal),
      );
      if (pill !== 'synced') continue;
      expect(outbox, '"Synced" with changes unsent').toEqual([]);
      await story.expectSynced(seat.tab, number);
    }
  }

  async function take(step) {
    // The time of a change is its name among the intents.
    vi.advanceTimersByTime(1);
    stepCount++;
    await perform(step);
    await quiet();
    if (failures.length > 0) throw failures[0];
    const outboxes = await Promise.all(devices.map((device) => device.entries()));
    await expectPillsToBeTrue(outboxes);
    story.afterStep?.(outboxes, step);
  }

  /** Lets a sound network and some time do what they can. */
  async function heal(isDone: () => boolean) {
    for (let round = 0; round < 5; round++) {
      await story.signIn();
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
    take,
    heal,
    pillOf,
    announce,
    stepNow: () => stepCount,
    async close() {
      for (const { tab } of seats) tab.close();
      network.cut();
      await quiet();
      setClock(0);
    },
  };
}
