import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('sessions', {
  plural: ['Sessions', '登录会话'],
  subtitle: ['Who is signed in, and on what.', '谁已登录，用的是什么设备。'],
  search: ['Name, username or address', '姓名、用户名或 IP 地址'],
  emptyTitle: ['Nobody is signed in', '当前没有人登录'],
  emptyHint: ['A session starts when someone signs in.', '有人登录后，这里会显示其会话。'],
  user: ['User', '用户'],
  department: ['Department', '部门'],
  device: ['Device', '设备'],
  ip: ['Signed in from', '登录 IP'],
  createTime: ['Signed in', '登录时间'],
  lastSeenAt: ['Last active', '最近活动'],
  deviceName: ['{{browser}} on {{os}}', '{{os}} 上的 {{browser}}'],
  unknownDevice: ['Unknown device', '未知设备'],
  thisDevice: ['This device', '本设备'],
  end: ['End session', '结束会话'],
  endNamed: ['End session of {{name}}, {{device}}', '结束会话：{{name}}，{{device}}'],
  endTitle: ['End this session of {{name}}?', '结束 {{name}} 的这个会话？'],
  endBody: [
    'The device is signed out, and erases what it has stored when it next reaches the server. Its unsent changes are kept until the same user signs in there again.',
    '该设备将退出登录，并在下次连上服务器时清除本机存储的数据。未发送的更改会保留，待同一用户在该设备重新登录后发送。',
  ],
  ended: ['The device is signed out', '该设备已退出登录'],
  stronger: ['This user holds rights that you do not', '该用户拥有你不具备的权限'],
});
