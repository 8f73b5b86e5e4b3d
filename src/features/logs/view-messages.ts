import { defineMessages } from '@/i18n/messages';

export const viewMessages = defineMessages('logs', {
  plural: ['Logs', '系统日志'],
});
