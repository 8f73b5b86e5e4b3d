import { deviceApi, deviceLabel, type DeviceState, type ManagedDevice } from '#contract/devices';
import type { AuditEntry } from '../../db/log/audit';
import { read, write, type WriteCall } from '../../http/route';
import { endSessions } from '../../identity/sessions';
import { forbidden, ruleBroken } from '../../refusal';
import { outsideScope } from '../access/scope';
import { devicePage, getDevice } from './lists';
import { deviceLock, endSessionsOn, nameColumns, updateDevice } from './store';

type DeviceCall = WriteCall & { params: { id: string } };

async function lockedDevice(call: DeviceCall) {
  await call.lock(deviceLock(call.params.id));
  return getDevice(call, call.params.id);
}

/** A change to a device touches everyone on it. */
async function deviceToChange(call: DeviceCall) {
  const device = await lockedDevice(call);
  if (!device.stronger) return device;
  throw forbidden({
    en: 'Someone on this device is outside your data scope, or has more rights than you',
    zh: '该设备上有人超出你的数据权限，或权限高于你',
  });
}

function noteChange(call: WriteCall, device: ManagedDevice, forms: Pick<AuditEntry, 'before' | 'after'>) {
  call.audit({ recordId: device.id, name: deviceLabel(device), ...forms });
  call.publish({ type: 'changed', resource: 'devices' });
}

const standsInTheWay = {
  lost: {
    en: 'This device is marked as lost. Mark it as found first',
    zh: '该设备已标记为丢失，请先标记为已找回',
  },
  retiring: { en: 'This device is not lost, and is being retired', zh: '该设备并未丢失，正在退役中' },
  retired: { en: 'This device is retired, and has wiped itself', zh: '该设备已退役，其数据已清除' },
};

/** The caller's page may be older than a colleague's change, and must not be told that what it asked for is so. */
function refuseIf(device: ManagedDevice, ...states: (keyof typeof standsInTheWay)[]) {
  const found = states.find((state) => state === device.state);
  if (found) throw ruleBroken(standsInTheWay[found]);
}

async function setState(call: WriteCall, device: ManagedDevice, state: DeviceState) {
  if (state !== device.state) await updateDevice(call.db, device.id, { state, stateTime: call.now });
  noteChange(call, device, { before: { state: device.state }, after: { state } });
  return null;
}

export const deviceRoutes = [
  read(deviceApi.page, (call) => devicePage(call, call.query)),
  read(deviceApi.get, (call) => getDevice(call, call.params.id)),

  write(deviceApi.rename, async (call) => {
    const { name } = call.body;
    const device = await deviceToChange(call);
    await updateDevice(call.db, device.id, nameColumns(name));
    noteChange(call, { ...device, name }, { before: { name: device.name }, after: { name } });
    return null;
  }),

  write(deviceApi.removePerson, async (call) => {
    const device = await lockedDevice(call);
    const which = { deviceId: device.id, userId: call.params.userId };
    const person = device.people.find(({ userId }) => userId === which.userId);
    if (person?.stronger) {
      throw forbidden({
        en: `${person.username} holds rights that you do not`,
        zh: `${person.username} 拥有你不具备的权限`,
      });
    }
    const { numUpdatedRows } = await call.db
      .updateTable('devicePeople')
      .set({ isRemoved: 1 })
      .where((row) => row.and(which))
      .executeTakeFirst();
    if (!person && numUpdatedRows > 0) throw outsideScope();
    await endSessions(call, (session) => session.and(which));
    noteChange(call, device, person ? { before: { username: person.username } } : {});
    return null;
  }),

  write(deviceApi.retire, async (call) => {
    const device = await deviceToChange(call);
    refuseIf(device, 'lost');
    return setState(call, device, device.state === 'active' ? 'retiring' : device.state);
  }),

  write(deviceApi.keepInUse, async (call) => {
    const device = await deviceToChange(call);
    refuseIf(device, 'lost', 'retired');
    return setState(call, device, 'active');
  }),

  write(deviceApi.markLost, async (call) => {
    const device = await deviceToChange(call);
    refuseIf(device, 'retired');
    await endSessionsOn(call, device.id);
    await updateDevice(call.db, device.id, { lostTime: call.now });
    return setState(call, device, 'lost');
  }),

  write(deviceApi.markFound, async (call) => {
    const device = await deviceToChange(call);
    refuseIf(device, 'retiring', 'retired');
    return setState(call, device, 'active');
  }),
];
