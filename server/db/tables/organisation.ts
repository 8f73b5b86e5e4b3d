import type { Generated } from 'kysely';
import type { departmentList } from '#contract/departments';
import type { MenuForm } from '#contract/menus';
import type { roleList } from '#contract/roles';
import type { PasswordState, userList } from '#contract/users';
import type { Columns, Flag, Fold, Managed, Pinyin } from './columns';

export interface OrganisationTables {
  departments: Columns<typeof departmentList> & {
    createBy: string | null;
    /** Counts the moves that took departments into or out of the tree below this one. */
    reachVersion: Generated<number>;
  };
  roles: Omit<Columns<typeof roleList>, 'requiresTwoFactor'> & { requiresTwoFactor: Generated<Flag> };
  /** `params` is JSON. */
  menus: Managed & Omit<MenuForm, 'params'> & { params: string; namePinyin: Pinyin };
  roleMenus: { roleId: string; menuId: string };
  users: Omit<Columns<typeof userList>, 'roleIds'> & {
    /** Copies, so that a list sorts by them without a join. Whatever renames the source rewrites them. */
    deptName: string | null;
    deptNameFold: Fold;
    deptNamePinyin: Pinyin;
    roleNames: string;
    roleNamesFold: Fold;
    roleNamesPinyin: Pinyin;
    passwordHash: string | null;
    mustChangePassword: Generated<Flag>;
    /** What `passwordHash` and `mustChangePassword` come to, for the list to show and filter by. */
    passwordState: Generated<PasswordState>;
    hasSignedIn: Generated<Flag>;
    lastSignInTime: number | null;
    twoFactor: Generated<Flag>;
    /** Their place in `recipientBlocks`, and the number of their latest read mark. */
    recipientBlock: number;
    recipientSlot: string;
    readMarks: Generated<number>;
    createBy: string | null;
  };
  userRoles: { userId: string; roleId: string };
}
