import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { chatApi } from '#contract/chat';
import { deviceApi } from '#contract/devices';
import { logApi } from '#contract/logs';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { userApi } from '#contract/users';
import { folder } from '../../tests/support/cli';
import { startServer } from '../../tests/support/server';
import { day } from '../clock';
import { argon2Passwords } from '../identity/passwords';
import { replaceDatabase } from './folder';
import { describeAccounts, seedDemo } from './seed';

const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

test(
  'each account finds an organisation whose figures agree with its log',
  { timeout: 180_000 },
  async () => {
    const [file, passwords, now] = [join(folder(), 'demo.db'), argon2Passwords(), Date.now()];
    await replaceDatabase(file, (db) => seedDemo(db, passwords, now));
    const server = await startServer({ file });
    onTestFinished(server.close);
    expect(await server.db.selectFrom('deliveries').select('job').execute()).toEqual([]);
    const [, password] = /password (\S+)/.exec(await describeAccounts(server.db, passwords));
    const log = await server.db.selectFrom('auditLog').selectAll().execute();

    const [admin, manager, worker] = await Promise.all(
      ['admin', 'manager', 'worker'].map(async (username) => {
        const { accessToken } = await server.signIn(username, password);
        return async (endpoint, query) =>
          (await server.call(endpoint, { query }, { token: accessToken })).data;
      }),
    );

    const everyone = await admin(userApi.page, { pageSize: 1000 });
    const chinese = everyone.list.filter(({ nickname }) => /\p{Script=Han}/u.test(nickname));
    expect(Math.abs(everyone.total - 300)).toBeLessThan(40);
    expect(Math.abs(chinese.length / everyone.total - 0.5)).toBeLessThan(0.15);
    const managed = await manager(userApi.page, { pageSize: 1000 });
    expect(new Set(managed.list.map(({ deptName }) => deptName)).size).toBe(4);
    expect(await manager(logApi.recent)).toHaveLength(8);
    expect(await worker(userApi.page)).toBeNull();

    const { list: notices } = await admin(noticeApi.page, { pageSize: 50 });
    expect(new Set(notices.map(({ publishStatus }) => publishStatus))).toEqual(new Set([-1, 0, 1]));
    const urgent = notices.find(({ title }) => title.startsWith('Harbour power cut'));
    const answers = log.filter(
      ({ action, recordId }) => action.endsWith(myNoticeApi.acknowledge.path) && recordId === urgent.id,
    );
    expect(answers.length / urgent.recipientCount).toBeGreaterThan(1 / 4);
    expect(new Set((await worker(myNoticeApi.page)).list.map(({ isRead }) => isRead))).toEqual(
      new Set([0, 1]),
    );
    expect(await worker(chatApi.history)).toMatchObject({ more: true });

    const faults = { method: 'GET', path: '/records/faults/page' };
    const { list: reports } = await manager(faults);
    expect(new Set(reports.map(({ state }) => state))).toEqual(new Set(['open', 'done', 'approved']));
    for (const { photos, attachments } of reports)
      expect(attachments[photos[0]]).toMatchObject({ type: 'image/png', arrived: true });
    expect((await worker(faults)).list.some(({ lastStep }) => lastStep?.step === 'return')).toBe(true);

    expect((await manager(deviceApi.page)).list).toMatchObject([
      { concerns: ['old-unsent', 'silent'], unsent: 6, stronger: false },
      { concerns: ['parked'] },
      { concerns: [], isShared: true },
      { concerns: [], isShared: false },
    ]);
    expect(log.filter(({ isCarried }) => isCarried)).toMatchObject([{ username: 'worker' }]);

    expect(log.filter(({ time, reason }) => time > now || reason)).toEqual([]);
    const trend = await worker(logApi.trend, {
      startDate: dayOf(now - 30 * day),
      endDate: dayOf(now - day),
    });
    for (const [at, date] of trend.dates.entries()) {
      const entries = log.filter(({ time }) => dayOf(time) === date);
      const writes = entries.filter(
        ({ resource, action }) => resource !== 'sessions' && !action.endsWith('/enrol'),
      );
      expect(trend.pvList[at], date).toBe(new Set(writes.map(({ requestId }) => requestId)).size);
      expect(trend.ipList[at], date).toBeGreaterThanOrEqual(
        Math.max(40, new Set(entries.map(({ userId }) => userId)).size),
      );
    }
  },
);
