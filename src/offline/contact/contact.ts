import { deviceContactApi, type Report } from '#contract/device-contact';
import type { Client } from '@/api/create-client';
import type { Lock } from '@/api/lock';
import type { DeviceDatabase } from '../device-database';
import { type Carried, createCarrier } from '../shared/carrier';
import { expireAbsent } from '../shared/expire-absent';
import { unlessFull } from '../shared/others-room';
import { amountOf, shutOut } from '../shared/people';
import type { SharedDevice } from '../shared/shared-database';
import type { IdentityStore } from './identity';
import { tallyAll } from './tally';

interface Wiring {
  identity: IdentityStore;
  plain: DeviceDatabase;
  /** Its database is opened only if the device is shared. */
  device: SharedDevice;
  client: Client;
  lock: Lock;
  /** The people or their parcels have changed. */
  onChange: () => void;
}

export interface Caller extends Pick<Report, 'voided' | 'isWiping'> {
  isSignedIn: boolean;
  /** Whether everything is sent and every list read just now. */
  isSynced?: boolean;
}

async function storageFacts() {
  // Plain HTTP has no such calls.
  const storage = globalThis.navigator?.storage as StorageManager | undefined;
  const [persistent, room] = await Promise.all([storage?.persisted(), storage?.estimate?.()]).catch(() => []);
  return { persistent: persistent ?? null, usedBytes: room?.usage ?? null, quotaBytes: room?.quota ?? null };
}

/** A device's own dealings with the server, for a page or the worker: it reports, and on a shared device it carries. */
export function createContact({ identity, plain, device, client, lock, onChange }: Wiring) {
  const carry = createCarrier({ device, client, lock, onChange });

  const tally = async () => tallyAll(plain, (await identity.read())?.sharing && device.database);

  /** Resolves with nothing on a browser where nobody has ever signed in. */
  async function report({ isSignedIn, isSynced, ...more }: Caller) {
    const held = await (isSignedIn ? identity.ensure() : identity.read());
    if (!held) return undefined;
    const { secret, sharing } = held;
    const [people, storage] = await Promise.all([tally(), storageFacts()]);
    const lastSyncAt = isSynced ? Date.now() : held.lastSyncAt;
    const body: Report = {
      ...more,
      ...storage,
      secret,
      release: __VERSION__,
      deviceTime: Date.now(),
      lastSyncAt: lastSyncAt ?? null,
      people: people.map(({ name: _name, ...counts }) => counts),
      sharing: sharing && { grant: sharing.grant, name: sharing.name },
    };
    const standing = await (isSignedIn
      ? client.call(deviceContactApi.report, { body })
      : client.call(deviceContactApi.reportLocked, { body }));

    const { name, idleLockMinutes, state, ended } = standing;
    await identity
      .change((now) => ({
        lastSyncAt: isSynced ? lastSyncAt : now.lastSyncAt,
        sharing:
          now.sharing && state !== 'unknown'
            ? { ...now.sharing, name: name || now.sharing.name, idleLockMinutes }
            : now.sharing,
      }))
      .catch(unlessFull);
    if (sharing) {
      if (ended.length > 0) await shutOut(device.database, ended).catch(unlessFull);
      onChange();
    }
    return { ...standing, isShared: Boolean(sharing), isEmpty: people.every((one) => amountOf(one) === 0) };
  }

  return {
    tally,
    report,

    /** Reports, which shows that the server answers, then carries what waits and reports what is left. */
    async make(caller: () => Caller | Promise<Caller>, signal?: AbortSignal) {
      const first = await report(await caller());
      const carried: Carried | undefined =
        first?.isShared && !first.isEmpty ? await carry(signal) : undefined;
      const standing = carried?.progressed && carried.kind === 'empty' ? await report(await caller()) : first;
      const now = client.clock.lastReading();
      // A carrier would take someone whose history is being looked at for unlocked, and pass over them.
      if (first?.isShared && now) await lock('parcels', () => expireAbsent(device, now)).catch(unlessFull);
      return { standing, carried };
    },
  };
}
