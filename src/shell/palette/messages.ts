import { defineMessages } from '@/i18n/messages';

export const paletteMessages = defineMessages('palette', {
  placeholder: ['Find a page, an action or a record', '查找页面、操作或记录'],
  pages: ['Pages', '页面'],
  actions: ['Actions', '操作'],
  notAllHere: [
    'Nothing on this device matches. Also search on the page of: {{lists}}',
    '本机没有匹配项。请再到以下页面搜索：{{lists}}',
  ],
  sync: ['Show sync status', '查看同步状态'],
  light: ['Light theme', '浅色主题'],
  dark: ['Dark theme', '深色主题'],
  auto: ['System theme', '跟随系统主题'],
  otherLanguage: ['Switch to Chinese', '切换到英文'],
  lock: ['Lock', '锁定'],
  switchUser: ['Switch user', '切换用户'],
});
