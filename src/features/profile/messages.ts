import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('profile', {
  subtitle: ['Your account.', '你的账户。'],
  roles: ['Roles', '角色'],
  password: ['Password', '密码'],
  passwordNote: ['Changing it signs you out on your other devices.', '修改后，你在其他设备上的登录将失效。'],
  change: ['Change password', '修改密码'],
  changed: ['Your password is changed', '密码已修改'],
  oldPassword: ['Current password', '当前密码'],
  newPassword: ['New password', '新密码'],
  confirmPassword: ['New password again', '确认新密码'],
  rule: [
    'At least {{min}} characters. A few unrelated words work well.',
    '至少 {{min}} 个字符，几个不相关的词就很好。',
  ],
  firstTitle: ['Choose your password', '设置你的密码'],
  firstSubtitle: ['The one you were given is for one sign-in only.', '你收到的密码仅供首次登录使用。'],
  firstSubmit: ['Save and continue', '保存并继续'],
  signOut: ['Sign out', '退出登录'],
});
