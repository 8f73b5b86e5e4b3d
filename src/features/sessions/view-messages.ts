import { defineMessages } from '@/i18n/messages';

export const viewMessages = defineMessages('sessions', {
  plural: ['Sessions', '登录会话'],
  deviceName: ['{{browser}} on {{os}}', '{{os}} 上的 {{browser}}'],
  unknownDevice: ['Unknown device', '未知设备'],
  thisDevice: ['This device', '本设备'],
  endBody: [
    'The device is signed out, and erases what it has stored when it next reaches the server. Its unsent changes are kept until the same user signs in there again.',
    '该设备将退出登录，并在下次连上服务器时清除本机存储的数据。未发送的更改会保留，待同一用户在该设备重新登录后发送。',
  ],
  ended: ['The device is signed out', '该设备已退出登录'],
});
