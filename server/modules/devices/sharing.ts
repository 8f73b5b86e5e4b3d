import { v7 as uuid } from 'uuid';
import { randomBytes, toBase64 } from '#contract/cipher';
import type { Report } from '#contract/device-contact';
import { deviceLabel } from '#contract/devices';
import { limits } from '#contract/limits';
import type { Origin } from '../../db/log/audit';
import { countOf } from '../../db/paging';
import { packSecret, unpackSecret } from '../../db/stored-secrets';
import type { Tx } from '../../db/transaction';
import type { WriteCall } from '../../http/route';
import { type Actor, reloadActor } from '../../identity/actor';
import { endSessions } from '../../identity/sessions';
import type { Signer } from '../../identity/tokens';
import { ruleBroken } from '../../refusal';
import { setting } from '../../settings';
import {
  bindSession,
  deviceLock,
  findDevice,
  nameColumns,
  registerDevice,
  type StoredDevice,
  updateDevice,
} from './store';

const nextVersion = ({ sharingVersion }: StoredDevice, now: number) =>
  Math.max(sharingVersion + 1, Math.floor(now));

function noteChange(tx: Tx, before: StoredDevice, after: StoredDevice) {
  const [from, to] = [before, after].map(({ name, isShared }) => ({ name, isShared }));
  tx.audit({ recordId: after.id, name: deviceLabel(after), before: from, after: to });
  tx.publish({ type: 'changed', resource: 'devices' });
}

export async function share(call: WriteCall, signer: Signer, origin: Origin, id: string, name: string) {
  const { db, actor, now } = call;
  await call.lock(deviceLock(id));
  const device = (await findDevice(db, id)) ?? (await registerDevice(call, id, actor.id, origin));
  if (device.state !== 'active') {
    throw ruleBroken({
      en: 'This device is marked as lost, or is retired. Put it back in use on the Devices page first',
      zh: '该设备已标记为丢失或已退役，请先在“设备管理”页面恢复使用',
    });
  }
  await bindSession(call, device, actor);
  const sharingVersion = nextVersion(device, now);
  const columns = { ...nameColumns(name), isShared: 1, sharingVersion, ownerId: actor.id } as const;
  noteChange(call, device, await updateDevice(db, id, columns));
  return {
    grant: signer.sign('sharing', { sessionId: id, generation: sharingVersion, expiresAt: 0 }),
    name,
    idleLockMinutes: await setting(db, 'device.idle-lock-minutes'),
  };
}

/** For a server that has gone back to a time before the device was shared. */
export async function shareAgain(
  { db }: Tx,
  signer: Signer,
  device: StoredDevice,
  { grant, name }: NonNullable<Report['sharing']>,
) {
  const claims = signer.read('sharing', grant);
  if (claims?.sessionId !== device.id || claims.generation <= device.sharingVersion) return;
  await updateDevice(db, device.id, { ...nameColumns(name), isShared: 1, sharingVersion: claims.generation });
}

/** Data keys stay until the device no longer lists their people. */
export async function unshare(call: WriteCall, id: string) {
  const { db, actor, now } = call;
  await call.lock(deviceLock(id));
  const device = await findDevice(db, id);
  if (!device) return null;
  await endSessions(call, (session) => session('deviceId', '=', id).and('id', '!=', actor.sessionId));
  await db.updateTable('sealingKeys').set({ sessionId: null }).where('deviceId', '=', id).execute();
  const columns = { isShared: 0, sharingVersion: nextVersion(device, now), ownerId: actor.id } as const;
  noteChange(call, device, await updateDevice(db, id, columns));
  return null;
}

const newKey = () => toBase64(randomBytes());

async function keepDataKey(tx: Tx, deviceId: string, userId: string, sent: string | undefined) {
  const { db } = tx;
  const enrolled = db
    .selectFrom('devicePeople')
    .where('deviceId', '=', deviceId)
    .where('dataKey', 'is not', null);
  const kept = await enrolled.select('dataKey').where('userId', '=', userId).executeTakeFirst();
  if (!kept && (await countOf(enrolled)) >= limits.peopleOnDevice) {
    throw ruleBroken({
      en: `A device may have at most ${limits.peopleOnDevice} people. Remove some on the Devices page`,
      zh: `一台设备最多可登记 ${limits.peopleOnDevice} 人，请在“设备管理”页面移除部分人员`,
    });
  }
  const place = `dataKey ${deviceId} ${userId}` as const;
  const dataKey = sent ?? (kept?.dataKey ? await unpackSecret(tx, place, kept.dataKey) : newKey());
  await db
    .updateTable('devicePeople')
    .set({ dataKey: await packSecret(tx, place, dataKey) })
    .where('deviceId', '=', deviceId)
    .where('userId', '=', userId)
    .execute();
  return dataKey;
}

/** Gives the actor their keys, or nothing if their session cannot be on this device. The caller holds its `deviceLock`. */
export async function enrol(tx: Tx, caller: Actor, deviceId: string, sentKey: string | undefined) {
  const { db } = tx;
  const actor = await reloadActor(tx, caller);
  const { id: userId, sessionId } = actor;
  const device = await findDevice(db, deviceId);
  if (!device?.isShared) throw ruleBroken({ en: 'This device is not shared', zh: '该设备不是共用设备' });
  if (!(await bindSession(tx, device, actor))) return undefined;

  const dataKey = await keepDataKey(tx, deviceId, userId, sentKey);
  const own = db.selectFrom('sealingKeys').select(['id', 'secret']).where('sessionId', '=', sessionId);
  let key = await own.executeTakeFirst();
  if (!key) {
    const id = uuid();
    key = { id, secret: await packSecret(tx, `sealingKey ${id}`, newKey()) };
    await endSessions(tx, (row) => row.and({ deviceId, userId }).and('id', '!=', sessionId));
    await db
      .insertInto('sealingKeys')
      .values({ ...key, deviceId, userId, sessionId })
      .execute();
    tx.audit({ recordId: deviceId, name: deviceLabel(device) });
  }
  return { dataKey, keyId: key.id, sealingKey: await unpackSecret(tx, `sealingKey ${key.id}`, key.secret) };
}
