import type { Flag, Fold, Pinyin } from './columns';

interface Former {
  id: string;
  createBy: string | null;
  deleteTime: number;
}

/**
 * What the log needs of a deleted record to name it and to place it in a data scope. It is kept as long as the log, and
 * that of a user or a department also while a type's record names them.
 */
export interface FormerTables {
  /** One that was deleted before migration 0019 has an empty `name`. */
  formerDepartments: Former & { parentId: string; name: string };
  /** The deleted records of record types. */
  formerRecords: Former & { resource: string; assigneeId: string | null; deptId: string | null };
  formerUsers: Former & {
    username: string;
    usernameFold: Fold;
    nickname: string;
    nicknameFold: Fold;
    nicknamePinyin: Pinyin;
    deptId: string | null;
    wasRoot: Flag;
  };
}
