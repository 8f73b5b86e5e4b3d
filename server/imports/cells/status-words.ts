import { headingKey, wordsIn } from '../../spreadsheets/headings';

// How other systems say that a record is in use or not: in a cell, and in the heading above it.

export const yesWords = wordsIn('Yes, Y, True, 1, On, 是, 开启, 真, ✓, ✔, √');
export const noWords = wordsIn('No, N, False, 0, Off, 否, 关闭, 假');

export const activeWords = wordsIn(
  `Active, Enabled, Activated, Employed, Full-time, Part-time, Probation, Member, Admin, Owner, Primary owner,
  启用, 已启用, 正常, 有效, 在职, 正式, 试用, 试用期, 实习, 激活, 已激活, 未禁用, 未锁定, 未删除, 啟用`,
);
export const disabledWords = wordsIn(
  `Disabled, Inactive, Deactivated, Deprovisioned, Suspended, Blocked, Locked, Locked out, Locked_out, Banned, Archived,
  Deleted, Terminated, Resigned, Retired,
  停用, 已停用, 禁用, 已禁用, 无效, 冻结, 已冻结, 锁定, 已锁定, 暂停, 已暂停, 注销, 已注销, 已删除, 离职, 已离职, 退休`,
);

export const statusHeadings = wordsIn(
  `Account status, User status, Employee status, Employment status,
  账号状态, 帐号状态, 账户状态, 用户状态, 员工状态, 在职状态, 部门状态, 狀態`,
);

/** A yes below these means "in use". */
export const enabledHeadings = wordsIn(
  `Enabled, Active, Is enabled, Is active, Account enabled, Can log in, Can sign in,
  启用, 是否启用, 是否有效, 是否在职, 允许登录`,
);

/** A yes below these means "not in use". */
export const blockedHeadings = wordsIn(
  `Blocked, Is blocked, Block sign in, Sign in blocked, Block credential, Disabled, Is disabled, Account disabled,
  Suspended, Is suspended, Deactivated, Inactive, Locked, Is locked, Locked out, Archived, Banned,
  禁用, 是否禁用, 禁用状态, 停用, 是否停用, 锁定, 是否锁定, 冻结, 是否冻结, 是否离职`,
);

export function isAmong(list: readonly string[]) {
  // A tick is all punctuation, so it is its own key.
  const keyOf = (text: string) => (/^[\p{L}\s-]+$/u.test(text) ? headingKey(text) : text);
  const keys = new Set(list.map(keyOf));
  return (text: string) => keys.has(keyOf(text));
}

export const [isYes, isNo] = [isAmong(yesWords), isAmong(noWords)];
export const saysDisabled = isAmong(disabledWords);
export const saysActive = isAmong(activeWords);
