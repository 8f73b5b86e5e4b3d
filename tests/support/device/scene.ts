import { userApi } from '#contract/users';
import { type Entry, trackBlockers } from '@/offline/outbox/entry';
import { scene } from '../server-scene';
import { users } from './changes';
import { type Device, openDevice } from './device';
import { linkTo } from './link';

/** What the sync panel would say of each entry: `unsent`, why it is parked, or which one it waits for. */
export async function standingOf(device: Device) {
  const visit = trackBlockers();
  return (await device.entries()).map((entry: Entry) => {
    const blocker = visit(entry);
    return entry.parked?.kind ?? (blocker ? `waits for ${blocker.label}` : 'unsent');
  });
}

/** A server, and a device on which its administrator is signed in. */
export async function deviceScene(options?: Parameters<typeof scene>[0]) {
  const stage = await scene(options);
  const device = await openDevice(stage.server);
  return {
    ...stage,
    device,
    wire: linkTo(stage.server),
    queue: (...changes: Parameters<Device['outbox']['add']>[1]) => device.outbox.add(device.owner, changes),
    hire: (username: string, fields = {}) =>
      users.create({ username, nickname: username, roleIds: [stage.roles.staff], ...fields }),
    /** A user as the server has them, or null. */
    /** Null for one who has been deleted. */
    userOf: async (id: string) => {
      const { status, data } = await stage.admin.call(userApi.form, { params: { id } });
      return status === 404 ? null : data;
    },
  };
}
