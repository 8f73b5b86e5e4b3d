import { type Language, say, type Wording } from '#contract/language';
import { limits } from '#contract/limits';
import { type RosterField, rosterFields } from '#contract/user-files';
import type { Layout } from '../../files/table';

interface Column extends Wording {
  width: number;
  /** Other headings that mean this column. Case, spaces and punctuation do not count. */
  also: string[];
}

export const columns: Record<RosterField, Column> = {
  username: { en: 'Username', zh: '用户名', width: 18, also: ['Login', 'Account', '账号', '帐号', '登录名'] },
  nickname: {
    en: 'Name',
    zh: '姓名',
    width: 22,
    also: ['Nickname', 'Full name', 'Display name', '昵称', '用户昵称'],
  },
  gender: { en: 'Gender', zh: '性别', width: 12, also: ['Sex'] },
  mobile: {
    en: 'Mobile',
    zh: '手机号',
    width: 18,
    also: ['Mobile number', 'Mobile phone', 'Phone', 'Phone number', '手机', '手机号码', '电话', '联系电话'],
  },
  email: { en: 'Email', zh: '邮箱', width: 28, also: ['Email address', '电子邮箱', '电子邮件', '邮箱地址'] },
  roleIds: { en: 'Roles', zh: '角色', width: 22, also: ['Role', 'Role code', '角色编码', '角色名称'] },
  deptId: {
    en: 'Department',
    zh: '部门',
    width: 24,
    also: ['Dept', 'Department code', 'Department name', '所属部门', '部门编码', '部门名称'],
  },
  status: { en: 'Status', zh: '状态', width: 10, also: [] },
};

export const rosterLayout: Layout<RosterField> = {
  headings: Object.fromEntries(
    Object.entries(columns).map(([field, { en, zh, also }]) => [field, [en, zh, ...also]]),
  ) as Record<RosterField, string[]>,
  key: 'username',
  noHeader: {
    en: `No header was found in the first ${limits.headerRows} rows. One row must name the columns, with Username and at least one more, as in the template`,
    zh: `前 ${limits.headerRows} 行中没有找到表头。须有一行写明各列名称，包含“用户名”和至少一个其他列，可参照模板`,
  },
};

export const outputColumns = (language: Language) =>
  rosterFields.map((field) => ({ heading: say(columns[field], language), width: columns[field].width }));
