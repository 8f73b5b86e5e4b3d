import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('login', {
  title: ['Sign in', '登录'],
  subtitle: ['Use your Outpost account.', '使用你的前哨管理台账号。'],
  username: ['Username', '用户名'],
  password: ['Password', '密码'],
  captchaCode: ['Verification code', '验证码'],
  captchaPicture: ['Verification picture. Press for another.', '验证码图片，点击可更换。'],
  usernameMissing: ['Enter your username', '请输入用户名'],
  passwordMissing: ['Enter your password', '请输入密码'],
  captchaCodeMissing: ['Enter what the picture shows', '请输入图片中的内容'],
  otp: ['Two-factor code', '两步验证码'],
  otpHint: [
    'From your authenticator app, or one of your recovery codes.',
    '请输入身份验证器中的验证码，或一个恢复码。',
  ],
  otpMissing: ['Enter the code', '请输入验证码'],
  forgot: ['Forgot your password?', '忘记密码？'],
  recoveryTitle: ['Set a new password', '设置新密码'],
  offline: ['The server is not answering. Signing in needs a connection.', '无法连接服务器，登录需要联网。'],
  stranded: [
    [
      '1 change was not sent, because your session ended.',
      '{{count}} changes were not sent, because your session ended.',
    ],
    '会话已结束，有 {{count}} 项更改未能发送。',
  ],
  strandedHint: [
    'Unsent changes stay on this device and are sent when you sign in again.',
    '未发送的更改会保留在本机，并在你重新登录后发送。',
  ],
  download: ['Download unsent changes', '下载未发送的更改'],
});
