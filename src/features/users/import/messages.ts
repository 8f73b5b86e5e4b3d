import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('user-import', {
  issuePasswords: ['Issue temporary passwords', '发放临时密码'],
  noPasswords: [
    'New users cannot sign in until they have a password. The filter “No password yet” finds them.',
    '新用户须有密码后才能登录，可用“尚无密码”筛选找到他们。',
  ],
  matchedByEmail: [
    'Single sign-on finds new users by their email addresses. Those without one need a password.',
    '单点登录按邮箱查找新用户。没有邮箱的用户需要设置密码。',
  ],
  withoutPasswords: ['Imported users have no password yet.', '导入的用户尚无密码。'],
  showThem: ['Show them', '查看'],
});
