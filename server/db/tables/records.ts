import type { Generated } from 'kysely';
import type { TimelineEntry } from '#contract/records/record-api';
import type { Flag, Fold, Managed, Pinyin } from './columns';

/** Whose a record is, for data scope. */
interface Owned {
  createBy: string;
  assigneeId: string | null;
  deptId: string | null;
}

/** Every record type lives in the same tables, so that none needs a migration. */
export interface RecordTables {
  recordTypes: {
    key: string;
    version: number;
    /** Tells this version from that of any other database, for those who remember a type. */
    tag: string;
    /** The last version that changed what devices hold without stamping it. They download the list again. */
    downloadVersion: number;
    coded: Flag;
    /** Every create changes these two, and so they are written only in commit order. */
    lastNumber: Generated<number>;
    records: Generated<number>;
    /** Where a type keeps the last days: the earliest `updateTime` that devices hold. */
    keptFrom: number;
    updateTime: number;
  };
  /** `definition` is JSON. */
  recordTypeVersions: { key: string; version: number; definition: string };
  records: Managed &
    Owned & {
      type: string;
      number: number;
      state: string | null;
      /** JSON. */
      lastStep: string | null;
      /** The `fold` and `pinyin` of all its keys, a line each. A search reads this first, which is far quicker. */
      texts: string;
      /** JSON: the values that are not empty, those of archived fields too, and the `pinyin` of names. */
      content: string;
    };
  /** A row for each value of a record, by which lists are sorted, filtered and searched. */
  recordKeys: {
    recordId: string;
    type: string;
    field: string;
    /** Sorts, as text, in the order of the field's kind. */
    value: string;
    fold: Fold;
    pinyin: Pinyin;
  };
  /** A record's timeline. It outlasts the record while that is in the bin. */
  recordEvents: Pick<TimelineEntry, 'id' | 'kind' | 'userId' | 'text' | 'step'> & {
    recordId: string;
    /** Counts from 1 within its record. */
    place: number;
    time: number;
    madeAt: number | null;
    /** JSON. */
    changes: string;
  };
  /** What was deleted lately. */
  bin: Omit<Owned, 'createBy'> & {
    resource: string;
    id: string;
    name: string;
    nameFold: Fold;
    namePinyin: Pinyin;
    /** A record's number, or a user's username. */
    code: string;
    codeFold: Fold;
    createBy: string | null;
    deleteBy: string;
    deleteTime: number;
    /** JSON: all that it takes to restore it. */
    content: string;
  };
}
