import type { Fold, Pinyin } from './columns';

export interface LogTables {
  auditLog: {
    id: string;
    requestId: string;
    time: number;
    /** When the user made the change, if it was sent later. The device's word. */
    madeAt: number | null;
    durationMs: number;
    userId: string | null;
    username: string | null;
    nickname: string | null;
    /** The nickname and the username, a line each. */
    operatorFold: Fold;
    operatorPinyin: Pinyin;
    address: string;
    userAgent: string;
    /** That of the session's device, at the time. */
    deviceName: string | null;
    /** 1 if the change came as a sealed parcel. */
    isCarried: 1 | null;
    /** The endpoint's method and path pattern. */
    action: string;
    resource: string;
    recordId: string | null;
    /** JSON: its name at the time, in both languages. */
    recordName: string | null;
    recordNameFold: Fold;
    /** The envelope's code. */
    outcome: string;
    /** JSON: a refusal's message, in both languages. */
    reason: string | null;
    /** The address, the record's name and the changed values. */
    searchFold: Fold;
    /** JSON: the changed fields, each with `before` and `after`. */
    changes: string | null;
    /** Shared by the refusals of one caller, call and outcome in one hour, whose entries are numbered from 0. */
    series: string | null;
    placeInSeries: number | null;
    /** How many later refusals this entry also stands for, and the time of the last. */
    repeats: number | null;
    lastTime: number | null;
  };
}
