import { expect, onTestFinished, test, vi } from 'vitest';
import { onAnnouncement } from '@/api/channel';
import { announceWrite, onOldReleaseWrite } from '@/offline/announce-writes';
import { createOutbox } from '@/offline/outbox/outbox';
import { deviceScene } from '../support/device/scene';

// A tab of release 2.0.0 may stay open beside this one.

test('an old tab hears this release’s writes, and only its own make a new tab read everything', async () => {
  const other = new BroadcastChannel('outpost');
  onTestFinished(() => other.close());
  const heard = [];
  other.addEventListener('message', ({ data }) => heard.push(data));
  announceWrite();
  await expect.poll(() => heard).toContain('device');

  const [readAll, last] = [vi.fn(), vi.fn()];
  onOldReleaseWrite(readAll);
  onAnnouncement('password', last);
  for (const message of [...heard, 'device', ...heard, 'password']) other.postMessage(message);
  await expect.poll(() => last).toHaveBeenCalled();
  expect(readAll).toHaveBeenCalledOnce();
});

test('an old tab’s change is seen even if word of it comes in the middle of a read', async () => {
  const { device, queue, hire } = await deviceScene();
  const [{ position: _position, ...entry }] = await queue(hire('kim'));
  const duringRead = vi.fn();
  const transact = (names, mode, work) =>
    device.database.transact(names, mode, (store) => {
      const reading = work(store);
      duringRead();
      return reading;
    });
  const tab = createOutbox({ ...device.database, transact }, () => {});
  await tab.list(device.owner);

  await device.database.transact(['outbox'], 'readwrite', (store) => {
    store('outbox').put({ ...entry, key: 'from the old tab', recordId: 'another' });
  });
  duringRead.mockImplementationOnce(() => tab.invalidate());
  await tab.list(device.owner);
  expect((await tab.list(device.owner)).entries).toHaveLength(2);
});
