import * as z from 'zod/mini';
import { deviceName } from './device-contact';
import type { Endpoint } from './endpoint';
import { id, idParams, instant, integer, nothing } from './fields';
import { listQuery, pageOf } from './lists';

// The Devices page. device-contact.ts has what a device says of itself.

const deviceState = z.enum(['active', 'retiring', 'retired', 'lost']);
export type DeviceState = z.output<typeof deviceState>;

/** Why a device needs attention, the most pressing first. docs/operator/devices.md defines each. */
export const concerns = [
  'old-unsent',
  'parked',
  'silent',
  'unsynced',
  'lost',
  'retiring',
  'storage-full',
  'clock',
  'not-persistent',
  'old-release',
] as const;
export type Concern = (typeof concerns)[number];

/** A device that nobody has named goes by the start of its id. */
export const deviceLabel = (device: { id: string; name: string }) =>
  device.name || `#${device.id.slice(0, 6)}`;

/** As of the last contact. The times are those of the oldest. */
const work = {
  unsent: z.number(),
  unsentSince: z.nullable(instant),
  parked: z.number(),
  parkedSince: z.nullable(instant),
};

const person = z.object({
  userId: z.string(),
  username: z.string(),
  nickname: z.string(),
  /** `signed-out`: their session there has ended, so their work waits until they sign in again. */
  standing: z.enum(['signed-in', 'signed-out', 'removed', 'deleted']),
  /** They hold rights that the caller lacks, so the caller cannot remove them. */
  stronger: z.boolean(),
  ...work,
});
export type DevicePerson = z.output<typeof person>;

const device = z.object({
  id: z.string(),
  /** Empty until someone names it. */
  name: z.string(),
  isShared: z.boolean(),
  state: deviceState,
  /** Since when, unless it has always been active. */
  stateTime: z.nullable(instant),
  concerns: z.array(z.enum(concerns)),
  ip: z.string(),
  browser: z.string(),
  os: z.string(),
  release: z.string(),
  createTime: instant,
  lastContactAt: instant,
  lastSyncAt: z.nullable(instant),
  /** How far its clock is ahead. */
  clockErrorMs: z.number(),
  persistent: z.nullable(z.boolean()),
  usedBytes: z.nullable(z.number()),
  quotaBytes: z.nullable(z.number()),
  ...work,
  /** Those in the caller's scope, with the most work first, and how many others there are. */
  people: z.array(person),
  otherPeople: z.number(),
  /** Someone who has signed in there is outside the caller's scope or holds more rights, so the caller cannot change it. */
  stronger: z.boolean(),
  /** Whether the caller's session is on it. */
  current: z.boolean(),
});
export type ManagedDevice = z.output<typeof device>;

export const deviceKinds = ['shared', 'personal'] as const;
export const deviceStatuses = ['attention', 'lost', 'retiring', 'retired'] as const;
export const deviceSorts = ['name', 'unsent', 'lastSyncAt', 'lastContactAt'] as const;

/**
 * Unsorted, those that need attention come first, then the shared ones. `keywords` searches the name, the address and
 * the people.
 */
const deviceQuery = z.object({
  ...listQuery(deviceSorts),
  kind: z.optional(z.enum(deviceKinds)),
  /** Without it, all but the retired. */
  status: z.optional(z.enum(deviceStatuses)),
  /** No contact for at least so many days. */
  silentDays: z.optional(integer(1, 3650)),
});
export type DeviceQuery = z.output<typeof deviceQuery>;

const reading = { method: 'GET', access: 'sys:device:query', feature: 'devices' } as const;
const ending = {
  access: 'sys:device:delete',
  feature: 'devices',
  params: idParams,
  result: nothing,
} as const;

export const deviceApi = {
  page: { ...reading, path: '/devices/page', query: deviceQuery, result: pageOf(device) },
  get: { ...reading, path: '/devices/:id', params: idParams, result: device },
  rename: {
    method: 'PUT',
    path: '/devices/:id',
    access: 'sys:device:edit',
    feature: 'devices',
    params: idParams,
    body: z.object({ name: deviceName }),
    result: nothing,
  },
  /** Ends their sessions there, and so their sealing key. What they have not sent stays on the device. */
  removePerson: {
    ...ending,
    method: 'DELETE',
    path: '/devices/:id/people/:userId',
    params: z.object({ id, userId: id }),
  },
  /** At its next contact the device delivers its changes, and then wipes itself. */
  retire: { ...ending, method: 'PUT', path: '/devices/:id/retirement' },
  keepInUse: { ...ending, method: 'DELETE', path: '/devices/:id/retirement' },
  /** Ends its sessions and sealing keys at once. */
  markLost: { ...ending, method: 'PUT', path: '/devices/:id/loss' },
  markFound: { ...ending, method: 'DELETE', path: '/devices/:id/loss' },
} as const satisfies Record<string, Endpoint>;
