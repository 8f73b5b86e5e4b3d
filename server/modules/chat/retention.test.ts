import { expect, test } from 'vitest';
import { chatApi } from '#contract/chat';
import { configApi } from '#contract/config';
import { databaseOf } from '../../../tests/support/old-database';
import { scene, sessionOf } from '../../../tests/support/server-scene';
import { day } from '../../clock';
import { setting } from '../../settings';
import { openDatabase } from '../../storage';

async function room() {
  const stage = await scene();
  const { server } = stage;
  let { admin } = stage;
  return {
    ...stage,
    say: (content, id?) => admin.call(chatApi.send, { body: { id, content } }),
    history: (query?) => admin.call(chatApi.history, { query }),
    after: async (days) => {
      await server.clock.pass(days * day);
      admin = await sessionOf(server);
      await admin.must(configApi.refresh);
      return (await admin.must(chatApi.history)).list;
    },
  };
}

test('messages stay for ever unless a retention is set', async () => {
  const { say, after } = await room();
  await say('Hello');
  expect(await after(4000)).toHaveLength(1);
});

test('after every message has expired, numbers go on, and none can be sent again', async () => {
  const { admin, say, after, history, changeSetting } = await room();
  await changeSetting('chat.retention-days', '7');
  const [first, second] = [(await say('first')).data, (await say('second')).data];
  await admin.must(chatApi.remove, { params: first });
  const { cursor } = (await history()).data;

  expect(await after(6)).toHaveLength(2);
  expect(await after(2)).toEqual([]);
  expect(await history({ after: cursor })).toMatchObject({ status: 409 });
  expect(await say('second', second.id)).toMatchObject({ status: 400 });
  await say('third');
  expect((await history()).data.list).toMatchObject([{ content: 'third', position: 4, revision: 4 }]);
});

test('open consoles hear of an expiry, and a cursor tells from when messages are kept', async () => {
  const { server, say, after, history, changeSetting } = await room();
  await changeSetting('chat.retention-days', '7');
  await say('old');
  await after(6);
  await say('new');
  const { cursor, list } = (await history()).data;
  const heard = [];
  server.bus.subscribe((event) => heard.push(event));

  await after(2);
  expect(heard).toContainEqual({ type: 'changed', resource: 'chat' });
  expect((await history({ after: cursor })).data).toMatchObject({ list: [], keptSince: list[1].createTime });
});

test('a database of 2.0.0 gets the setting, switched off even where a team had a key of that name', async () => {
  const location = await databaseOf('2.0.0', (old) =>
    old.exec(`insert into config (id, create_time, update_time, config_name, config_key, config_key_fold, config_value, remark)
      values ('own', 1, 1, 'Ours', 'chat.retention-days', 'chat.retention-days', '1', '')`),
  );
  const db = await openDatabase(location);
  try {
    expect(await setting(db, 'chat.retention-days')).toBe(0);
    expect(await db.selectFrom('config').selectAll().where('id', '=', 'own').execute()).toMatchObject([
      { configKey: 'chat.retention-days.own', configValue: '1' },
    ]);
  } finally {
    await db.destroy();
  }
});
