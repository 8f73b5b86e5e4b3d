import { expect } from 'vitest';
import { noticeApi, publishStates } from '#contract/notices';
import { formFrom } from '@/manage/collection';
import { type Account, byId } from '../../support/device/device';
import type { scene } from '../../support/server-scene';
import { openDevices } from './devices';
import { createEditor } from './editor';
import { createIntents } from './intents';
import { kinds, type Resource } from './kinds';
import { createLedger, type Records } from './ledger';
import { among, tabCount } from './script';

type Scene = Awaited<ReturnType<typeof scene>>;

/** Two users, each with a device and two tabs, and a few records that both of them edit. */
export async function openWorld(stage: Scene, accounts: readonly Account[], resources: readonly Resource[]) {
  const { server } = stage;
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

  const stepNow = () => devices.stepNow();
  const startedAt = server.clock.now();
  const people = accounts.map(() => createIntents(stepNow));
  const ledger = createLedger(await recordsIn(onServer), people, stepNow);

  async function publishOrRevoke(pick: number) {
    const notice = resources.includes('notices') && among(await onServer('notices'), pick);
    if (!notice) return;
    const action = notice.publishStatus === publishStates.published ? 'revoke' : 'publish';
    await call(noticeApi[action], { params: notice });
    devices.announce();
  }

  const devices = await openDevices(server, accounts, resources, {
    signIn,
    editorAt: (tab, number) =>
      createEditor(tab, {
        intents: people[number % 2],
        resources,
        scenery,
        roleId: stage.roles.staff,
        twin: () => devices.seats[(number + 2) % tabCount].editor,
      }),
    perform: (step) =>
      step.kind === 'publish or revoke'
        ? publishOrRevoke(step.row)
        : devices.seats[step.tab].editor.act(step),
    async onApplied(sending) {
      const before = ledger.present();
      ledger.observe(await recordsIn(onServer), sending);
      return ledger.present() !== before;
    },
    async expectSynced(tab) {
      expect(await recordsIn(tab.shown), '"Synced" with a list behind').toEqual(ledger.present());
    },
  });

  return {
    ...devices,
    ledger,
    rowsOnServer: async (resource: Resource) => byId(await onServer(resource)),

    /** The times of making that the log has taken, and that lie before the run began. */
    impossibleTimes: () =>
      server.db.selectFrom('auditLog').select('madeAt').where('madeAt', '<', startedAt).execute(),

    async close() {
      await devices.close();
      for (const resource of resources.toReversed()) {
        const rows = server.db.deleteFrom(kinds[resource].table);
        await rows.where('id', 'not in', ['', ...scenery]).execute();
      }
      for (const table of ['auditLog', 'receipts', 'sessions'] as const)
        await server.db.deleteFrom(table).execute();
    },
  };
}
