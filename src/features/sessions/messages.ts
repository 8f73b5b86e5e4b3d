import { extendMessages } from '@/i18n/messages';
import { viewMessages } from './view-messages';

export const messages = extendMessages(viewMessages, {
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
  end: ['End session', '结束会话'],
  endNamed: ['End session of {{name}}, {{device}}', '结束会话：{{name}}，{{device}}'],
  endTitle: ['End this session of {{name}}?', '结束 {{name}} 的这个会话？'],
  stronger: ['This user holds rights that you do not', '该用户拥有你不具备的权限'],
});
