import { vi } from 'vitest';
import { accountApi } from '#contract/account';
import { departmentApi } from '#contract/departments';
import { rootId } from '#contract/tree';
import { userApi } from '#contract/users';
import type { Fields } from '@/offline/entry';
import { type Account, byId, forgetDevices, openDevice, type Tab } from '../../support/device';
import type { Row } from '../../support/device-changes';
import type { TestServer } from '../../support/server';
import { createEditor, kinds, type Resource } from './editor';
import { createLedger } from './ledger';
import { createNetwork, quiet } from './network';
import { type Step, tabCount } from './steps';

export const resources: Resource[] = ['departments', 'users'];
const apis = { users: userApi, departments: departmentApi };

/** Two users, each with a device and two tabs, and a few records that both of them edit. */
export async function openWorld(server: TestServer, accounts: readonly Account[], roleId: string) {
  forgetDevices();
  const signIn = async () => (await server.signIn(accounts[0]?.username, accounts[0]?.password)).accessToken;
  let token = await signIn();

  const onServer = async (resource: Resource) =>
    (await server.call(apis[resource].sync, {}, { token })).data.rows as Row[];
  const scenery = new Set(
    [...(await onServer('users')), ...(await onServer('departments'))].map(({ id }) => id),
  );

  async function formsOnServer() {
    const forms: Record<string, Fields> = {};
    for (const resource of resources) {
      for (const row of await onServer(resource))
        if (!scenery.has(row.id)) forms[row.id] = kinds[resource].formOf(row);
    }
    return forms;
  }

  for (const name of ['one', 'two']) {
    await server.call(departmentApi.create, { body: { parentId: rootId, name, code: name } }, { token });
    await server.call(
      userApi.create,
      { body: { username: name, nickname: name, roleIds: [roleId] } },
      { token },
    );
  }
  const ledger = createLedger(server, await formsOnServer());
  const network = createNetwork(server);
  const devices = [await openDevice(server, accounts[0]), await openDevice(server, accounts[1])] as const;

  /** What a page does when it starts, or hears that the server is back. */
  const reconnect = (tab: Tab) =>
    void tab.client.call(accountApi.me).then(
      () => Promise.all([tab.send(), tab.refresh()]),
      () => undefined,
    );

  function openSeat(number: number) {
    const tab = devices[number % 2 ? 1 : 0].openTab(resources, network.link);
    return { tab, editor: createEditor(tab, { ledger, scenery, roleId }) };
  }
  for (const device of devices) for (const resource of resources) await device.pull(resource);
  const seats = Array.from({ length: tabCount }, (_, number) => openSeat(number));
  await quiet();

  /** A refresh token that turns up long after it was replaced ends its session. */
  async function signInAgain() {
    for (const device of devices) if (!(await device.vault.read())) await device.signIn();
  }

  async function perform(step: Step) {
    switch (step.kind) {
      case 'carry':
        return network.carry(step.parcel, step.fate);
      case 'flow':
        return network.flow();
      case 'wait':
        return void vi.advanceTimersByTime(step.ms);
      case 'expire tokens':
        return server.clock.advance(16 * 60_000);
      case 'restart':
        network.cut();
        return server.restart();
      case 'reload':
        seats[step.tab].tab.close();
        seats[step.tab] = openSeat(step.tab);
        return reconnect(seats[step.tab].tab);
      case 'reconnect':
        await signInAgain();
        return reconnect(seats[step.tab].tab);
      default:
        return seats[step.tab].editor.act(step);
    }
  }

  async function take(step: Step) {
    // The time of a change is its name in the ledger.
    vi.advanceTimersByTime(1);
    await perform(step);
    await quiet();
  }

  /** Lets a sound network and some time do what they can. */
  async function heal(isDone: () => boolean) {
    for (let round = 0; round < 5; round++) {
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
    token = await signIn();
  }

  return {
    seats,
    ledger,
    take,
    heal,
    formsOnServer,
    rowsOnServer: async (resource: Resource) => byId(await onServer(resource)),

    async close() {
      for (const { tab } of seats) tab.close();
      network.cut();
      await quiet();
      for (const table of ['users', 'departments'] as const)
        await server.db.deleteFrom(table).where('createBy', 'is not', null).execute();
      for (const table of ['auditLog', 'receipts', 'sessions'] as const)
        await server.db.deleteFrom(table).execute();
    },
  };
}
