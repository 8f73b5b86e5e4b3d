import type { Generated } from 'kysely';
import type { DeviceState } from '#contract/devices';
import type { Flag, Fold, Pinyin } from './columns';

/** As last reported, with the times of the oldest by the server's clock. */
interface Work {
  unsent: Generated<number>;
  unsentSince: number | null;
  parked: Generated<number>;
  parkedSince: number | null;
}

export interface DeviceTables {
  /** Its work is the sum of its people's. */
  devices: Work & {
    id: string;
    /** Empty until someone names it. */
    name: Generated<string>;
    nameFold: Fold;
    namePinyin: Pinyin;
    /** Who shared it, or of a personal one who last signed in. It stays in their scope while nobody is on it. */
    ownerId: string;
    address: string;
    userAgent: string;
    isShared: Generated<Flag>;
    /** Rises whenever it is shared or made personal. It is a time, so that a restore does not make one come twice. */
    sharingVersion: Generated<number>;
    state: Generated<DeviceState>;
    stateTime: number | null;
    /** When it was last marked as lost. No session from before then may go on there. */
    lostTime: number | null;
    createTime: number;
    lastContactAt: number;
    lastSyncAt: number | null;
    release: Generated<string>;
    /** How far its clock is ahead. */
    clockErrorMs: Generated<number>;
    persistent: Flag | null;
    usedBytes: number | null;
    quotaBytes: number | null;
  };
  /** A row outlives its user, who may come back from the bin for their data key. */
  devicePeople: Work & {
    deviceId: string;
    userId: string;
    /** The server has seen a session of theirs there. Of anyone else it has only the device's word. */
    hasSignedIn: Generated<Flag>;
    isRemoved: Generated<Flag>;
    /** In Base64: the key of what they store on a shared device, kept for when they forget their PIN. */
    dataKey: string | null;
  };
  sealingKeys: {
    id: string;
    deviceId: string;
    userId: string;
    /** In Base64. */
    secret: string;
    /** Null once the key has ended. The row stays for as long as the device asks about it. */
    sessionId: string | null;
    /** The highest number of a parcel that has been dealt with. */
    position: Generated<number>;
  };
  /** The sealed note of a parcel that was not applied, to be given again if its reply was lost. */
  parcelVerdicts: { sessionId: string; number: number; note: string; time: number };
}
