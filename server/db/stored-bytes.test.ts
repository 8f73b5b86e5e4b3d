import { expect, test } from 'vitest';
import { chatApi } from '#contract/chat';
import { imageApi } from '#contract/images';
import { limits } from '#contract/limits';
import { noticeApi } from '#contract/notices';
import { userFileApi } from '#contract/user-files';
import { picture, scene } from '../../tests/support/server-scene';
import { day, second } from '../clock';
import { removeExpired } from '../housekeeping/schedule';
import { spendLogAllowance } from './log/allowance';

const perms = ['sys:chat:join', 'sys:notice:add', 'sys:notice:edit', 'sys:notice:delete'];
const notice = { title: 'Outage', content: '<p>今晚停电</p>', type: 1 };

async function withKim() {
  const stage = await scene();
  const kim = await stage.signedIn({ username: 'kim', perms });
  const row = stage.server.db.selectFrom('storedBytes').select('bytes').where('userId', '=', kim.id);
  return { ...stage, kim, held: async () => (await row.executeTakeFirst()).bytes };
}

test('the count follows all that is added, edited, deleted and cleaned up, whoever does it', async () => {
  const { server, admin, kim, held, changeSetting } = await withKim();
  await changeSetting('chat.retention-days', '7');
  const { url } = await kim.must(imageApi.upload, { file: picture });
  await kim.must(imageApi.upload, { file: picture });
  const message = await kim.must(chatApi.send, { body: { content: '你好' } });
  await kim.must(chatApi.send, { body: { content: '再见' } });
  const { id } = await kim.must(noticeApi.create, { body: notice });
  await admin.must(noticeApi.update, { params: { id }, body: { content: '<p>停电</p>' } });
  expect(await held()).toBe(2 * picture.size + 6 + 6 + 13);

  await admin.must(chatApi.remove, { params: message });
  await admin.must(noticeApi.remove, { params: { ids: id } });
  await kim.must(imageApi.remove, { query: { filePath: url } });
  expect(await held()).toBe(picture.size + 6);

  await server.clock.pass(8 * day);
  await removeExpired(server);
  expect(await held()).toBe(0);
});

test('a full account is refused more, by name of the cap, and can make room', async () => {
  const { server, admin, kim } = await withKim();
  const params = await kim.must(noticeApi.create, { body: notice });
  await server.db.updateTable('storedBytes').set({ bytes: limits.storedBytes }).execute();
  const say = (who) => who.call(chatApi.send, { body: { content: 'Hi' } });
  const edit = (content) => kim.call(noticeApi.update, { params, body: { content } });

  for (const answer of [
    await say(kim),
    await kim.call(imageApi.upload, { file: picture }),
    await kim.call(noticeApi.create, { body: notice }),
    await edit('<p>今晚和明晚停电</p>'),
  ])
    expect(answer).toMatchObject({ status: 400, msg: expect.stringMatching(/at most 1 GB.*Delete/) });

  expect(await say(admin)).toMatchObject({ status: 200 });
  expect(await edit('<p>停电</p>')).toMatchObject({ status: 200 });
  expect(await say(kim)).toMatchObject({ status: 200 });
});

test('an account that has used up its allowance of the log is told to wait, and nothing is applied', async () => {
  const { admin, kim } = await withKim();
  spendLogAllowance(kim.id, limits.loggedBytes + limits.loggedBytesPerDay);
  const body = { content: 'Hi' };

  expect(await kim.call(chatApi.send, { body })).toMatchObject({
    status: 429,
    msg: expect.stringContaining('100 MB a day'),
  });
  await admin.must(chatApi.send, { body });
  expect((await kim.must(chatApi.history)).list).toHaveLength(1);

  const sendAfter = (ms) => () => spendLogAllowance(kim.id, 1, performance.now() + ms);
  expect(sendAfter(day / 2)).toThrow('Try again');
  expect(sendAfter(day + second)).not.toThrow();
});

test('only the latest imports keep their bad rows', async () => {
  const { server, admin } = await scene();
  const file = new File(['Username,Name,Roles\nsam,Sam,PILOT'], 'roster.csv');
  const { id } = await admin.must(userFileApi.import, { file });
  const first = await server.db.selectFrom('userImports').selectAll().executeTakeFirstOrThrow();
  const later = Array.from({ length: limits.importReports - 1 }, (_, at) => ({
    ...first,
    id: `later ${at}`,
    updateTime: first.updateTime + 1,
  }));
  await server.db.insertInto('userImports').values(later).execute();

  await admin.must(userFileApi.import, { file });
  expect(await admin.call(userFileApi.rejected, { params: { id } })).toMatchObject({ status: 404 });
  expect(await server.db.selectFrom('userImports').select('id').execute()).toHaveLength(limits.importReports);
});
