import type { Fold, Pinyin } from './columns';

interface Former {
  id: string;
  createBy: string | null;
  deleteTime: number;
}

/** What the log needs of a deleted record to name it and to place it in a data scope. It is kept as long as the log. */
export interface FormerTables {
  formerDepartments: Former & { parentId: string };
  /** Those of record types. */
  formerRecords: Former & { resource: string; assigneeId: string | null; deptId: string | null };
  formerUsers: Former & {
    username: string;
    usernameFold: Fold;
    nickname: string;
    nicknameFold: Fold;
    nicknamePinyin: Pinyin;
    deptId: string | null;
    wasRoot: 0 | 1;
  };
}
