import { userList } from '#contract/users';
import { defineMessages } from '@/i18n/messages';
import { wordsOf } from '@/records/words';

export const messages = defineMessages('users', {
  ...wordsOf(userList),
  subtitle: ['People who can sign in.', '可以登录系统的人员。'],
  search: ['Name, username or mobile', '姓名、用户名或手机号'],
  emptyTitle: ['No users yet', '还没有用户'],
  emptyHint: ['Add a user.', '请新增用户。'],
  user: ['User', '用户'],
  otherRole: ['Another role', '其他角色'],
  singleSignOn: ['Single sign-on', '单点登录'],
  clearTwoFactor: ['Turn off two-factor sign-in', '关闭两步验证'],
  twoFactor: ['Two-factor', '两步验证'],
  on: ['On', '已开启'],
  yourself: ['This is your own account', '这是你自己的账号'],
  stronger: ['They hold rights that you do not', '对方拥有你不具备的权限'],
  departments: ['Departments', '部门'],
  allDepartments: ['All departments', '全部部门'],
  findDepartment: ['Find a department', '查找部门'],

  temporaryPasswords: ['Temporary passwords', '临时密码'],
  beingDeleted: ['They are waiting to be deleted', '该用户正等待删除'],
  move: ['Move', '调整部门'],
  giveRole: ['Give a role', '授予角色'],

  role: ['Role', '角色'],
  signIn: ['Sign-in', '登录'],
  neverSignedIn: ['Never signed in', '从未登录'],
  hasSignedIn: ['Has signed in', '登录过'],
  never: ['Never', '从未登录'],
  notRecorded: ['Not recorded', '时间不详'],

  setPassword: ['Set password', '设置密码'],
  notOnServer: ['Once the server has this user', '该用户同步到服务器后可用'],
});
