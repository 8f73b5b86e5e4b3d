import { extendMessages } from '@/i18n/messages';
import { messages } from './messages';

/** What only the forms say, which the list does not download. */
export const formMessages = extendMessages(messages, {
  chooseDepartment: ['Choose a department', '请选择部门'],
  ownRoles: [
    'A role with a permission that you lack is not offered for your own account.',
    '含有你不具备的权限的角色不能添加给自己，因此未列出。',
  ],
  noPasswordYet: [
    'A new user can sign in once you set a password, from the menu in their row.',
    '新用户需要设置密码后才能登录，可在该用户所在行的菜单中设置。',
  ],
  matchedByEmail: [
    'Single sign-on finds a new user by their email address. Without one, they need a password.',
    '单点登录按邮箱查找新用户。没有邮箱的用户需要设置密码。',
  ],
  ownEmail: ['Change your own in the personal centre.', '请在个人中心修改自己的邮箱。'],
  guardedEmail: ['Changing it needs the permission to set passwords.', '修改邮箱需要重置密码的权限。'],
  setPasswordFor: ['Set a password for {{name}}', '为 {{name}} 设置密码'],
  password: ['New password', '新密码'],
  passwordHint: [
    'Pass it on privately. They are signed out everywhere, and choose their own at the next sign-in.',
    '请私下告知对方。其所有会话将被结束，下次登录时须自行设置新密码。',
  ],
  suggest: ['Suggest another', '换一个'],
  passwordSet: ['The password is set', '密码已设置'],
});
