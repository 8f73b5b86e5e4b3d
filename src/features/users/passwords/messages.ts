import { defineMessages } from '@/i18n/messages';

export const sheetMessages = defineMessages('password-sheet', {
  title: ['Temporary passwords', '临时密码'],
  passwordsForAll: [
    ['Give this user a temporary password', 'Give all {{count, number}} temporary passwords'],
    '为这 {{count, number}} 人发放临时密码',
  ],
  lackPasswords: ['Without a password, nobody can sign in.', '没有密码的用户无法登录。'],
  needNoPasswords: ['Those who use single sign-on need no password.', '使用单点登录的用户不需要密码。'],
  lostSlips: [
    'A lost slip cannot be shown again, only replaced.',
    '密码条丢失后无法再次查看，只能重新发放。',
  ],
  nobodyMatches: ['Nobody on the server matches these filters', '服务器上没有符合筛选条件的用户'],
  about: [
    [
      'This replaces the password of 1 user and signs them out everywhere. They choose their own at the next sign-in.',
      'This replaces the passwords of {{count, number}} users and signs them out everywhere. They choose their own at the next sign-in.',
    ],
    '将重置 {{count, number}} 名用户的密码，并结束其所有会话。他们下次登录时须自行设置新密码。',
  ],
  aboutFirst: [
    [
      'This gives 1 user their first password. They choose their own when they sign in.',
      'This gives {{count, number}} users their first password. They choose their own when they sign in.',
    ],
    '将为 {{count, number}} 名用户设置初始密码。他们登录时须自行设置新密码。',
  ],
  earlierSlips: [
    [
      '1 of them has a temporary password already. That one will stop working.',
      '{{count, number}} of them have a temporary password already. Those will stop working.',
    ],
    '其中 {{count, number}} 人已有临时密码，原临时密码将失效。',
  ],
  disabled: [
    [
      '1 of these accounts is disabled. Its slip works once it is enabled.',
      '{{count, number}} of these accounts are disabled. Their slips work once they are enabled.',
    ],
    '其中 {{count, number}} 个账号已停用，启用后才能登录。',
  ],
  shownOnce: [
    'The passwords are shown only this once. Print the sheet, cut it up and hand each slip over privately.',
    '密码仅显示这一次。请打印后裁开，私下交给本人。',
  ],
  inParts: [
    'A sheet holds {{count, number}} at most; the rest follow on the next.',
    '每批最多 {{count, number}} 人，其余的随后发放。',
  ],
  issue: [['Issue 1 password', 'Issue {{count, number}} passwords'], '发放 {{count, number}} 个密码'],
  issuing: ['Issued {{done, number}} of {{total, number}}', '已发放 {{done, number}} / {{total, number}}'],
  stop: ['Stop', '停止'],
  stopped: ['Stopped.', '已停止。'],
  print: ['Print', '打印'],
  next: ['Next sheet ({{count, number}} left)', '下一批（还有 {{count, number}} 人）'],
  notIssued: [
    ['1 user got no password', '{{count, number}} users got no password'],
    '{{count, number}} 名用户未获得密码',
  ],
  failure: ['{{name}}: {{reason}}', '{{name}}：{{reason}}'],
  interrupted: [
    '{{reason}} The server has not confirmed the password of {{name}}. Their slip is marked, and the next sheet starts with them.',
    '{{reason}}服务器尚未确认 {{name}} 的密码。其密码条已作标记，下一批将从该用户开始。',
  ],
  unconfirmed: [
    'Not confirmed. If it does not work, ask for another.',
    '尚未确认。如无法登录，请申请重新发放。',
  ],
  leaveTitle: ['Have you printed or passed on these passwords?', '这些密码已打印或转交了吗？'],
  leaveBody: ['They cannot be shown again, only replaced.', '离开后无法再次查看，只能重新发放。'],
  findAgain: [
    'Until they choose their own, these users are under Sign-in: Temporary password.',
    '在他们自设密码之前，可通过筛选“登录：临时密码”找到这些用户。',
  ],
  leave: ['Yes, discard the sheet', '是的，不再显示'],
  address: ['Address', '网址'],
  password: ['Password', '密码'],
  slipHint: [
    'Sign in and choose your own password. Until you have, keep this slip private.',
    '请登录并设置自己的密码。在此之前，请妥善保管此条。',
  ],
});
