import { defineMessages } from '@/i18n/messages';

export const statusMessages = defineMessages('sync-state', {
  pill: ['Sync: {{state}}', '同步状态：{{state}}'],
  tryNow: ['Try now', '立即同步'],
  offlineSince: ['Offline since {{time}}', '自 {{time}} 起离线'],
  needsYouHint: [
    'Nothing is lost. These changes wait for your decision.',
    '没有内容丢失，以下更改等待你处理。',
  ],
  offlineHint: ['Your changes are kept on this device.', '你的更改会保存在本机。'],
  readOnlyHint: [
    'You can read what this device has seen. Changes need a connection.',
    '可以查看本机已加载的内容，修改需要联网。',
  ],
  syncingHint: ['Exchanging changes with the server.', '正在与服务器交换更改。'],
  storageHint: ['This browser cannot store data just now.', '此浏览器暂时无法存储数据。'],
  storageFullHint: [
    'This device cannot store data just now. Free some space.',
    '本机暂时无法存储数据，请清理存储空间。',
  ],
  diskFullHint: [
    'The server’s disk is full: tell an administrator. Your changes are kept on this device, and go as soon as there is room.',
    '服务器磁盘已满，请联系管理员。你的更改保存在本设备上，腾出空间后会自动发送。',
  ],
  databaseAwayHint: [
    'The server cannot reach its database. Your changes are kept on this device, and go as soon as it can.',
    '服务器暂时无法连接数据库。你的更改保存在本设备上，恢复后会自动发送。',
  ],
  serverHint: [
    'The server could not send the latest changes. It is being asked again.',
    '服务器未能返回最新数据，正在重试。',
  ],
  preparingHint: ['Downloading what you need to work without a network.', '正在下载离线工作所需的内容。'],
  syncedHint: ['The server has all your changes.', '你的所有更改都已保存到服务器。'],
  onlineHint: ['This server takes changes only while you are connected.', '此服务器仅在联网时接受修改。'],

  countOf: ['{{held}} of {{total}}', '{{held}} / {{total}}'],
  updated: ['Updated {{time}}', '更新于 {{time}}'],
  downloading: ['Not complete yet', '尚未下载完成'],
  tooLarge: ['Too many to keep here; listed from the server', '数量过多，不在本机保存，改为从服务器读取'],
  app: ['The console itself', '控制台程序'],
  stored: ['Opens without a network', '可离线打开'],
  preparing: ['Not complete yet', '尚未下载完成'],
  loaded: [
    'This browser cannot open it without a network. An open tab keeps working.',
    '此浏览器无法离线打开控制台，已打开的标签页可继续使用。',
  ],
  needsHttps: [
    'Starting offline needs HTTPS. An open tab keeps working.',
    '离线启动需要 HTTPS，已打开的标签页可继续使用。',
  ],
  mayBeCleared: [
    'The browser may clear this data if the device runs out of space. Installing the app usually prevents that.',
    '设备空间不足时，浏览器可能清除这些数据。安装应用通常可以避免。',
  ],

  install: ['Install the app', '安装应用'],
  homeScreenSteps: [
    'In Safari, tap Share, then Add to Home Screen.',
    '在 Safari 中点按“共享”，再选择“添加到主屏幕”。',
  ],
  homeScreenWarning: [
    'The installed app starts with its own empty storage. Unsent changes stay here in Safari, so let them sync first.',
    '安装后的应用使用独立的存储空间，未发送的更改会留在 Safari 中，请先完成同步。',
  ],
});
