import { setImmediate, setTimeout as realPause } from 'node:timers/promises';
import { screen } from '@testing-library/react';
import { delay, HttpResponse } from 'msw';
import { expect, onTestFinished, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { chatApi } from '#contract/chat';
import { codes } from '#contract/codes';
import { itemApi } from '#contract/dictionary-items';
import { device } from '@/offline/device';
import { recordRequests } from '../../../tests/msw/network';
import { photoOf, picturedReports } from '../../../tests/support/attachments';
import { renderApp } from '../../../tests/support/console';
import {
  everythingStored,
  expectPill,
  intercept,
  office,
  pillText,
  setHidden,
} from '../../../tests/support/console-device';
import { designType } from '../../../tests/support/record-types';
import { fileStore } from '../files/own-files';
import { usePresence } from './live';

const expectLive = (state) => vi.waitFor(() => expect(usePresence.getState().state).toBe(state), 20_000);

/** A signed-in console on a clock that `pass` winds on, and the means to break its live connection. */
async function running({ sockets }) {
  const stage = await office();
  const opened = [];
  let carriesSockets = sockets;
  const Socket = WebSocket;
  vi.stubGlobal(
    'WebSocket',
    class extends Socket {
      constructor(...args) {
        super(...args);
        opened.push(this);
        if (!carriesSockets) this.close();
      }
    },
  );
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'],
    shouldAdvanceTime: true,
  });
  onTestFinished(() => {
    vi.useRealTimers();
    vi.stubGlobal('WebSocket', Socket);
  });

  renderApp('/profile', stage.admin);
  await expectPill('Synced');
  await expectLive(sockets ? 'connected' : 'waiting');
  function carrySockets(carries) {
    carriesSockets = carries;
    if (!carries) for (const socket of opened) socket.close();
  }
  return { ...stage, carrySockets };
}

/** Resolves with all that the pill has said meanwhile. */
async function pass(seconds) {
  const said = new Set();
  for (let second = 0; second < seconds; second++) {
    await vi.advanceTimersByTimeAsync(1000);
    await realPause(20);
    // Storage and the server work in turns of the event loop, of which a busy machine fits few into that pause.
    for (let turn = 0; turn < 50; turn++) await setImmediate();
    said.add(pillText());
  }
  return [...said];
}

test.for([
  ['refuses', () => HttpResponse.error()],
  ['swallows', () => new Promise(() => {})],
])(
  'when the socket drops and then the link %s all, the pill says Offline, and recovers untouched',
  async ([, fault]) => {
    const { publish, carrySockets } = await running({ sockets: true });
    carrySockets(false);
    await pass(4);
    const mend = intercept('/*', fault);
    await pass(10);
    expect(await pass(15)).not.toContain('Synced');
    await publish('Missed');
    expect(await pass(47)).toEqual(['Offline']);

    mend();
    carrySockets(true);
    expect((await pass(18)).at(-1)).not.toBe('Offline');
    await screen.findByRole('button', { name: /1 unread/ });
    await expectPill('Synced');
    await expectLive('connected');
  },
);

test('behind a proxy that lets no socket through, notices, messages and labels keep arriving', async () => {
  const { admin, publish } = await running({ sockets: false });
  await pass(125);
  await publish('Late notice');
  await admin.must(chatApi.send, { body: { content: 'Late message' } });
  await admin.must(itemApi.create, { params: { code: 'gender' }, body: { label: 'Late label', value: '9' } });
  await pass(15);
  expect(await everythingStored()).toMatch(/Late message.*Late notice/);
  await pass(50);
  expect(await everythingStored()).toMatch(/"value":"?9"?,"label":"Late label"/);
  await expectPill('Synced');
});

test('a hidden tab without a socket asks nothing and claims nothing, and catches up when it is shown', async () => {
  const { publish } = await running({ sockets: false });
  await pass(5);
  setHidden(true);
  await publish('Missed');
  const requests = recordRequests();
  expect(await pass(70)).toEqual(['Syncing']);
  expect(requests.lines()).toEqual([]);

  setHidden(false);
  await screen.findByRole('button', { name: /1 unread/ });
  await expectPill('Synced');
});

test('beside a long upload, a missed assignment is heard of within a minute, and the pill waits for the rest', async () => {
  const { admin, carrySockets } = await running({ sockets: true });
  const { api, resource } = await designType(admin, picturedReports);
  const { userId } = await admin.must(accountApi.me);
  const params = await admin.must(api.create, { body: { title: 'Leak' } });
  await pass(5);
  await expectPill('Synced');
  const upload = { received: 0, arrived: false };
  intercept('/attachments/*', async () => {
    await delay(1000);
    upload.received++;
    return HttpResponse.json({ code: codes.success, data: upload });
  });
  const { id, picked } = photoOf();
  await fileStore.add(userId, picked);
  await fileStore.update([id], { accepted: true, record: { resource, recordId: params.id, label: 'Leak' } });
  await expectPill('Syncing');

  carrySockets(false);
  await admin.must(api.assign, { params, body: { assigneeId: userId } });
  await admin.must(itemApi.create, { params: { code: 'gender' }, body: { label: 'Late label', value: '9' } });
  const stored = device.getState().heads[resource];
  const requests = recordRequests();
  carrySockets(true);
  expect(await pass(40)).toEqual(['Syncing']);
  expect(device.getState().heads[resource].cursor).not.toBe(stored.cursor);
  expect(requests.lines().filter((line) => /user\/me|gender/.test(line))).toEqual([]);

  upload.arrived = true;
  await expectPill('Synced');
  expect(await everythingStored()).toMatch(/"value":"?9"?,"label":"Late label"/);
});
