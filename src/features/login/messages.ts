import { defineMessages } from '@/i18n/messages';
import { firstWords } from './first-words';

export const messages = defineMessages('login', {
  ...firstWords,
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
});
