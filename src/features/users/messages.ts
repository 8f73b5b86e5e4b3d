import { userList } from '#contract/users';
import { defineMessages } from '@/i18n/messages';
import { wordsOf } from '@/records/words';

export const messages = defineMessages('users', {
  ...wordsOf(userList),
  subtitle: ['People who can sign in.', '可以登录系统的人员。'],
  search: ['Name, username or mobile', '姓名、用户名或手机号'],
  emptyTitle: ['No users yet', '还没有用户'],
  emptyHint: ['Add a user, then set their password.', '先新增用户，再为其设置密码。'],
  user: ['User', '用户'],
  chooseDepartment: ['Choose a department', '请选择部门'],
  otherRole: ['Another role', '其他角色'],
  ownRoles: [
    'A role with a permission that you lack is not offered for your own account.',
    '含有你不具备的权限的角色不能添加给自己，因此未列出。',
  ],
  noPasswordYet: [
    'A new user can sign in once you set a password, from the menu in their row.',
    '新用户需要设置密码后才能登录，可在该用户所在行的菜单中设置。',
  ],
  ownEmail: ['Change your own in the personal centre.', '请在个人中心修改自己的邮箱。'],
  guardedEmail: ['Changing it needs the permission to set passwords.', '修改邮箱需要重置密码的权限。'],
  clearTwoFactor: ['Turn off two-factor sign-in', '关闭两步验证'],
  clearTitle: ['Turn off two-factor sign-in for {{name}}?', '关闭 {{name}} 的两步验证？'],
  clearBody: [
    'Their password alone will then sign them in. Make sure that it is really they who ask.',
    '关闭后，对方仅凭密码即可登录。请先确认是其本人提出的请求。',
  ],
  turnOff: ['Turn off', '关闭两步验证'],
  cleared: ['Two-factor sign-in is off', '两步验证已关闭'],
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
  setPasswordFor: ['Set a password for {{name}}', '为 {{name}} 设置密码'],
  notOnServer: ['Once the server has this user', '该用户同步到服务器后可用'],
  password: ['New password', '新密码'],
  passwordHint: [
    'Pass it on privately. They are signed out everywhere, and choose their own at the next sign-in.',
    '请私下告知对方。其所有会话将被结束，下次登录时须自行设置新密码。',
  ],
  suggest: ['Suggest another', '换一个'],
  passwordSet: ['The password is set', '密码已设置'],
});
