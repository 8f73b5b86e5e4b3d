import { expect, test } from 'vitest';
import { logApi } from '#contract/logs';
import { noticeApi } from '#contract/notices';
import { dataScopes } from '#contract/roles';
import { scene } from '../../../tests/support/server-scene';

async function changesTo(reader, recordId) {
  const { list } = await reader.must(logApi.page, { query: { recordId } });
  const entries = await Promise.all(list.map(({ id }) => reader.must(logApi.entry, { params: { id } })));
  return entries.flatMap(({ changes }) => changes);
}

test('the log shows a changed link address, image, table cell or formatting', async () => {
  const { admin, newNotice, newImage } = await scene();
  const image = await newImage();
  const id = await newNotice('Rota', {
    content: '<p><a href="https://example.com/old">The <b>form</b></a></p>',
  });
  const steps = [
    [
      '<p><a href="https://example.com/?a&amp;b">The <b>form</b></a></p>',
      'The form (https://example.com/?a&b)',
    ],
    [`<img src="${image}" alt="Gate"><p>10 m<sup>2</sup></p>`, `![Gate](${image})\n10 m^2`],
    [
      '<table><tr><td><p>1</p></td><td><p>12</p></td></tr><tr><td>3</td><td>4</td></tr></table>',
      '1 | 12\n3 | 4',
    ],
    ['<p>Go</p>', 'Go'],
    ['<p><s>Go</s></p>', '<p><s>Go</s></p>'],
  ];
  for (const [content, after] of steps) {
    await admin.must(noticeApi.update, { params: { id }, body: { content } });
    expect((await changesTo(admin, id))[0]).toMatchObject({ field: 'content', after });
  }
});

test("the log keeps a notice's text and recipients from whoever may not read it", async () => {
  const { admin, signedIn, newDepartment, newUser } = await scene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const reader = (username, perms = [], fields = {}) =>
    signedIn({ username, perms: ['sys:log:query', ...perms], ...fields });
  const managing = ['query', 'add', 'edit', 'delete'].map((action) => `sys:notice:${action}`);
  const author = await reader('author', managing, { deptId: north });
  const southerner = await reader('southerner', managing, { deptId: south });
  const readers = {
    auditor: await reader('auditor'),
    recipient: await reader('recipient'),
    north: await reader('north', managing, { deptId: north, dataScope: dataScopes.department }),
    south: await reader('south', managing, { deptId: south, dataScope: dataScopes.department }),
  };
  const targetUserIds = [readers.recipient.id, await newUser('quentin')];
  const { id } = await author.must(noticeApi.create, {
    body: { title: 'Pay', content: 'Draft', type: 1, targetType: 2, targetUserIds },
  });
  const params = { id, ids: id };
  // An entry that the South manager sees, about a notice that they do not manage.
  await southerner.must(noticeApi.update, { params, body: { content: 'A raise of 900' } });
  await author.must(noticeApi.update, { params, body: { content: 'A raise of 950' } });
  await admin.must(noticeApi.publish, { params });

  const found = async (user, keywords) =>
    (await user.must(logApi.page, { query: { keywords, module: 'notices' } })).total > 0;
  async function whoLearns() {
    const learnt = {};
    for (const [name, user] of Object.entries(readers)) {
      const exported = await user.must(logApi.export, { query: { format: 'csv', module: 'notices' } });
      const texts = [JSON.stringify(await changesTo(user, id)), await exported.text()];
      expect(texts[1]).toContain('Edit notice Pay');
      const ways = [...texts.map((text) => /raise|quentin/.test(text)), await found(user, 'raise')];
      if (ways.includes(true)) learnt[name] = ways.filter(Boolean).length;
    }
    return learnt;
  }

  expect(await whoLearns()).toEqual({ recipient: 3, north: 3 });
  expect(await found(readers.auditor, 'pay')).toBe(true);
  expect(await changesTo(readers.auditor, id)).toContainEqual({
    field: 'content',
    label: 'Text',
    before: '',
    after: '(only for its recipients and managers)',
  });

  await admin.must(noticeApi.revoke, { params });
  await southerner.must(noticeApi.remove, { params });
  expect(await whoLearns()).toEqual({ north: 3 });
});
