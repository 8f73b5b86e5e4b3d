import { beforeEach, expect, test } from 'vitest';
import { forgetSavedChoices, savedMappingsKey } from '@/session/saved-choices';
import { useSession } from '@/session/session';
import { recall, remember } from './remembered';

const signInAs = (userId) => useSession.setState({ me: { ...useSession.getState().me, userId } });
const decided = (text = 'Quay') => ({
  columns: { Pager: 'mobile' },
  defaults: {},
  values: [{ field: 'deptId', text, to: '7' }],
});

beforeEach(() => {
  localStorage.clear();
  signInAs('1');
});

test('a mapping is for one user, one list and one set of headings, in any order', () => {
  remember('users', ['Name', 'Pager'], decided());
  expect(recall('users', ['Pager', 'Name'])).toEqual(decided());
  expect(recall('users', ['Name'])).toBeUndefined();
  expect(recall('departments', ['Name', 'Pager'])).toBeUndefined();
  signInAs('2');
  expect(recall('users', ['Name', 'Pager'])).toBeUndefined();
});

test('a column that is known by its letter is remembered only while the order stays', () => {
  const columns = { '#C': 'mobile', '#D': null, Name: 'nickname' };
  remember('users', ['Login', 'Name', 'Phone', 'Phone'], { ...decided(), columns });
  expect(recall('users', ['Login', 'Name', 'Phone', 'Phone']).columns).toEqual(columns);
  expect(recall('users', ['Login', 'Phone', 'Phone', 'Name']).columns).toEqual({ Name: 'nickname' });
});

test('an import that needed no decisions forgets them, as does the end of a session', () => {
  remember('users', ['A'], decided());
  remember('users', ['B'], decided());
  remember('users', ['A'], { columns: {}, defaults: {}, values: [] });
  expect([recall('users', ['A']), recall('users', ['B'])]).toEqual([undefined, decided()]);
  forgetSavedChoices('1');
  expect(localStorage).toHaveLength(0);
});

test('the oldest make room', () => {
  for (let at = 0; at <= 20; at++) remember('users', [`Heading ${at}`], decided());
  expect([recall('users', ['Heading 0']), recall('users', ['Heading 1'])]).toEqual([undefined, decided()]);
  for (const heading of ['A', 'B']) remember('users', [heading], decided('x'.repeat(150_000)));
  expect([recall('users', ['A']), recall('users', ['B'])].map(Boolean)).toEqual([false, true]);
});

test('damaged storage remembers nothing', () => {
  localStorage.setItem(savedMappingsKey('1'), '[{"list":');
  expect(recall('users', ['Name'])).toBeUndefined();
});
