import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { parseJson } from './json';
import { toRequest } from './request';

test('ids that are bare numbers keep their exact digits, as far as the request', () => {
  const rows = parseJson('[{"id":9007199254740992},{"id":9007199254740993}]');
  expect(rows).toEqual([{ id: '9007199254740992' }, { id: '9007199254740993' }]);
  expect(toRequest(userApi.form, { params: rows[1] }).path).toBe('/user/9007199254740993/form');
});

test('every kind of id becomes text, however small', () => {
  expect(
    parseJson('{"id":0,"deptId":7,"parentId":null,"roleIds":[1,9223372036854775807],"value":2}'),
  ).toEqual({
    id: '0',
    deptId: '7',
    parentId: null,
    roleIds: ['1', '9223372036854775807'],
    value: '2',
  });
});

test('other numbers stay numbers, and text stays as it was typed', () => {
  const json = '{"total":10000,"status":0,"share":0.25,"valid":1,"code":"007","name":"12e3"}';
  expect(parseJson(json)).toEqual(JSON.parse(json));
});

test('a reply reads the same with a long number in it as without', () => {
  const rows = '[{"id":1,"tags":[{"value":2,"sort":3}],"note":"a\\nb","roleIds":["4",5]}]';
  const parsed = [{ id: '1', tags: [{ value: '2', sort: 3 }], note: 'a\nb', roleIds: ['4', '5'] }];
  expect(parseJson(rows)).toEqual(parsed);
  expect(parseJson(`[${rows},\n -9007199254740993]`)).toEqual([parsed, '-9007199254740993']);
});
