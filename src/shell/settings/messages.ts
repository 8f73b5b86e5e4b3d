import { defineMessages } from '@/i18n/messages';

/** What is said outside the panel. The panel's own words are fetched with it. */
export const settingsMessages = defineMessages('settings', {
  title: ['Settings', '界面设置'],
  fullscreen: ['Full screen', '全屏'],
  leaveFullscreen: ['Leave full screen', '退出全屏'],
});
