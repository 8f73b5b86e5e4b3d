import { expect, test } from 'vitest';
import { itemApi } from '#contract/dictionary-items';
import { itemFileApi } from '#contract/item-files';
import { csv } from '../../../tests/support/rosters';
import { scene } from '../../../tests/support/server-scene';

test('items go into the dictionary that the path names, by its rules', async () => {
  const { admin } = await scene();
  const file = csv(
    '字典编码,字典排序,字典标签,字典键值,状态',
    '7,9,其他,９,正常',
    '8,1,先生,1,',
    '9,5,坏,L,',
    '10,5,重复,9,',
  );
  const importing = (code) =>
    admin.call(itemFileApi.import, { params: { code }, file, query: { update: true } });
  const labels = async (code) =>
    (await admin.must(itemApi.terms, { params: { code } })).map(({ value, label }) => value + label);
  const levels = await labels('notice_level');

  expect((await importing('gender')).data).toMatchObject({
    added: 1,
    updated: 1,
    messageList: [
      expect.stringContaining('Row 4. Value: The values of gender are whole numbers'),
      'Row 5. Value: Row 2 has the same value',
    ],
  });
  expect(await labels('gender')).toEqual(expect.arrayContaining(['1先生', '9其他']));
  expect(await labels('notice_level')).toEqual(levels);
  expect(await importing('nothing')).toMatchObject({ status: 404 });
});
