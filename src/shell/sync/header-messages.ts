import { defineMessages } from '@/i18n/messages';

/** What is said outside the panel. The panel's own words are fetched with it. */
export const headerMessages = defineMessages('sync-header', {
  pill: ['Sync: {{state}}', '同步状态：{{state}}'],
  safariMayClear: [
    'Safari may delete what is stored here, unsent changes too, if you do not open this site for seven days. Install the app to prevent that.',
    '如果七天没有打开本站，Safari 可能删除保存在这里的数据，包括未发送的更改。安装应用可以避免。',
  ],

  install: ['Install the app', '安装应用'],
  homeScreenSteps: [
    'In Safari, tap Share, then Add to Home Screen.',
    '在 Safari 中点按“共享”，再选择“添加到主屏幕”。',
  ],
  dockSteps: [
    'In Safari, choose File, then Add to Dock. It needs macOS 14 or later.',
    '在 Safari 中选择“文件”，再选择“添加到程序坞”。需要 macOS 14 或更高版本。',
  ],
  homeScreenWarning: [
    'The installed app starts with its own empty storage. Unsent changes stay here in Safari, so let them sync first.',
    '安装后的应用使用独立的存储空间，未发送的更改会留在 Safari 中，请先完成同步。',
  ],
});
