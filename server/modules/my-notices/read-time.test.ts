import { expect, test } from 'vitest';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { writeHeaders } from '#contract/writes';
import { scene } from '../../../tests/support/server-scene';

const minute = 60_000;

test.for([
  ['the time that its device gives', [2], 2],
  ['the earlier of two devices’ times, whichever arrives first', [3, 1, 2], 1],
  ['the time of publishing, if the device gives an earlier one', [-500], 0],
  ['the time of arrival, if the device gives a later one', [500], 5],
  ['the time of arrival, if the device gives none', [undefined], 5],
])('Readers shows for a mark %s', async ([, marks, expected]) => {
  const { server, admin, newNotice } = await scene();
  const id = await newNotice('Outage');
  const params = { id, ids: id };
  await admin.must(noticeApi.publish, { params });
  const publishedAt = Date.parse((await admin.must(myNoticeApi.sync)).rows[0].publishTime);
  server.clock.advance(5 * minute);

  for (const minutes of marks) {
    const headers = minutes && {
      [writeHeaders.madeAt]: new Date(publishedAt + minutes * minute).toISOString(),
    };
    await admin.must(myNoticeApi.markRead, { params }, { headers });
  }
  const [{ readTime }] = (await admin.must(noticeApi.readers, { params, query: { isRead: 1 } })).list;
  expect(Math.floor((Date.parse(readTime) - publishedAt) / minute)).toBe(expected);
});
