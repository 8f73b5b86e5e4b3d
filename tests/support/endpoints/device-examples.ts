import { deviceContactApi } from '#contract/device-contact';
import { deviceIdOf } from '../../../server/modules/devices/store';
import type { scene } from '../server-scene';

export const newSecret = () => crypto.randomUUID();

/** What a healthy device with nobody's work on it reports. */
export const reportOf = (secret: string, fields = {}) => ({
  secret,
  release: '',
  deviceTime: Date.now(),
  lastSyncAt: Date.now(),
  persistent: true,
  usedBytes: 1000,
  quotaBytes: 1_000_000,
  people: [],
  ...fields,
});

/** The examples of the calls of and about devices. */
export async function deviceExample(name: string, stage: Awaited<ReturnType<typeof scene>>, userId?: string) {
  const { admin, server } = stage;
  if (name === 'parcelApi.deliver') return { body: { parcels: [{ keyId: 'unknown', sealed: '' }] } };
  // A session stays on its first device, so every caller's is this one.
  const own = 'the secret of the device that calls';
  if (name.includes('report')) return { body: reportOf(own) };
  if (name.startsWith('deviceContactApi.')) {
    if (name.endsWith('enrol'))
      await admin.must(deviceContactApi.share, { body: { secret: own, name: 'Own' } });
    // Making its own device personal would sign the other callers out.
    return { body: { secret: name.endsWith('unshare') ? newSecret() : own, name: 'Own' } };
  }

  const id = deviceIdOf(newSecret());
  const now = server.clock.now();
  const device = {
    id,
    ownerId: userId ?? '',
    address: '',
    userAgent: '',
    createTime: now,
    lastContactAt: now,
  };
  await server.db.insertInto('devices').values(device).execute();
  return { params: { id, userId: id }, ...(name.endsWith('rename') && { body: { name: 'Gate' } }) };
}
