import { defineMessages } from '@/i18n/messages';

export const workMessages = defineMessages('my-work', {
  start: ['Add a record', '新增记录'],
  returned: ['Returned to me', '退回给我的'],
  assigned: ['Assigned to me', '指派给我的'],
  approving: ['Waiting for my approval', '待我审批'],
  nothing: ['Nothing is waiting for you', '没有待你处理的工作'],
  more: ['Show more', '显示更多'],
  notOnDevice: [
    '{{list}} are not all on this device. Open the list to see your work.',
    '{{list}}尚未全部存到本机，请打开列表查看你的工作。',
  ],
});
