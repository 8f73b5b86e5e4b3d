import { act, render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { logApi } from '#contract/logs';
import { sessionApi } from '#contract/sessions';
import { setFeatures } from '@/api/features';
import { Can, can } from './can';
import { signedOut, useSession } from './session';

const editor = { roles: ['EDITOR'], perms: ['sys:user:edit'] };

test.for([
  [editor, 'sys:user:edit', true],
  [editor, 'sys:user:add', false],
  [editor, ['sys:user:add', 'sys:user:edit'], true],
  [editor, ['sys:user:add', 'sys:user:delete'], false],
  [{ roles: ['ROOT'], perms: null }, 'sys:user:add', true],
  [{ roles: [], perms: null }, 'sys:user:add', false],
])('%j asking for %j: %s', ([rights, wanted, allowed]) => {
  expect(can(wanted, rights)).toBe(allowed);
});

test.for([[undefined], [''], [[]], [7], [[null]]])('%j is no permission, even for ROOT', ([wanted]) => {
  expect(() => can(wanted, { roles: ['ROOT'], perms: [] })).toThrow(/permission identifier/);
});

test.for([
  ['export', ['spreadsheets'], ['sys:log:query'], true],
  ['export', ['spreadsheets'], [], false],
  ['export', ['audit-log'], ['sys:log:query'], false],
  ['page', [], ['sys:log:query'], true],
])('the log’s %s, on a server with %j, for a holder of %j: %s', ([name, features, perms, allowed]) => {
  setFeatures(features);
  expect(can(logApi[name], { roles: [], perms })).toBe(allowed);
});

test('an endpoint without a permission depends on the server alone, even for ROOT', () => {
  setFeatures(['sessions']);
  expect(can(sessionApi.mine, { roles: [], perms: null })).toBe(true);
  setFeatures();
  expect(can(sessionApi.mine, { roles: ['ROOT'], perms: null })).toBe(false);
});

test('<Can> follows a change of rights', () => {
  const { unmount } = render(<Can perm="sys:user:edit">Edit</Can>);
  expect(screen.queryByText('Edit')).toBeNull();

  act(() => useSession.setState({ me: { ...signedOut.me, ...editor } }));
  expect(screen.getByText('Edit')).toBeInTheDocument();
  unmount();
});
