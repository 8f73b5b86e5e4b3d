import { act, screen, waitFor } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { api, network, recordRequests } from '../../tests/msw/network';
import { address, backEnd, heading, renderApp } from '../../tests/support/console';

const minuteMs = 60_000;

test.for([
  [{ code: 'B0001', msg: 'The ledger is closed' }, 200, 'The ledger is closed'],
  [{ code: 'B0001', msg: '' }, 200, 'System error'],
  [{ code: 'A0301', msg: 'Not for you' }, 401, 'Not for you'],
  [{ code: 'X9999' }, 500, 'System error'],
])('%j with status %i shows "%s" and signs nobody out', async ([body, status, shown]) => {
  const { admin } = await backEnd();
  network.use(http.get(api('/logs/page'), () => HttpResponse.json(body, { status })));
  const requests = recordRequests();
  renderApp('/system/log', admin);

  await screen.findByText('The list could not be loaded');
  expect(screen.getAllByRole('status').map((toast) => toast.textContent)).toContain(shown);
  expect(requests.lines()).not.toContain('POST /auth/refresh-token');
  expect(address()).toBe('/system/log');
});

test('an expired access token is refreshed once, unnoticed', async () => {
  const { server, admin } = await backEnd();
  server.clock.advance(16 * minuteMs);
  const requests = recordRequests();
  renderApp('/system/user', admin);

  await screen.findByRole('table');
  expect(requests.lines().filter((line) => line.includes('refresh-token'))).toHaveLength(1);
  expect(localStorage.getItem('access_token')).not.toBe(admin.accessToken);
});

test('a refused refresh gives one notice, and sign-in remembers the page', async () => {
  const { server, admin } = await backEnd();
  const { router } = renderApp('/system/dept', admin);
  await screen.findByRole('table');

  await server.db.updateTable('sessions').set({ lastSeenAt: 0 }).execute();
  act(() => void router.history.push('/system/log'));
  await heading('Sign in');
  expect(screen.getAllByRole('status').map((note) => note.textContent)).toEqual([
    'Login expired, please log in again',
  ]);
  await waitFor(() => expect(address()).toMatch(/^\/login\?redirect=%2Fsystem%2F/));
});

test('a list that the device does not hold says so offline, and loads when the server is back', async () => {
  const { admin } = await backEnd();
  let away = true;
  network.use(http.get(api('/logs/page'), () => (away ? HttpResponse.error() : undefined)));
  renderApp('/system/log', admin);

  await screen.findByText('Not on this device');
  away = false;
  act(() => void dispatchEvent(new Event('online')));
  expect(await screen.findByRole('table', { name: 'Logs' })).toBeVisible();
});
