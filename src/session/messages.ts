import { defineMessages } from '@/i18n/messages';

export const sessionMessages = defineMessages('session', {
  expired: ['Login expired, please log in again', '登录已过期，请重新登录'],
  inProgress: ['login in progress, please wait', '正在登录，请稍候'],
  liveRefused: [
    'Live updates have stopped. Check that you are still signed in.',
    '实时更新已停止，请检查登录状态。',
  ],
});
