import { defineMessages } from '@/i18n/messages';

export const syncMessages = defineMessages('sync', {
  title: ['Sync', '同步'],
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
  storageHint: [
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

  needsYou: ['Needs you', '待你处理'],
  waiting: ['Waiting', '等待发送'],
  showMore: ['Show {{count}} more', '再显示 {{count}} 项'],
  download: ['Download unsent changes', '下载未发送的更改'],
  undo: ['Undo: {{change}}', '撤销：{{change}}'],
  undone: ['The change is undone', '已撤销该更改'],
  tooLate: ['It has just been sent, so it cannot be undone.', '该更改刚刚已发出，无法撤销。'],
  awaitingAnswer: ['Sent, and waiting for an answer', '已发出，等待服务器确认'],
  waitsFor: ['Waits for: {{change}}', '需先处理：{{change}}'],
  apply: ['Apply', '应用'],
  discard: ['Discard', '放弃'],
  discardMine: ['Discard mine', '放弃我的修改'],
  fix: ['Fix', '修改'],
  deleteConflict: ['Someone changed this after you last saw it.', '在你上次查看之后，有人修改了这条记录。'],
  newInside: [
    ['1 record has been added inside it.', '{{count}} records have been added inside it.'],
    '其下新增了 {{count}} 条记录。',
  ],
  keepRecord: ['Keep it', '保留记录'],
  deleteAnyway: ['Delete anyway', '仍然删除'],
  failing: [
    'The server keeps failing on this change: {{message}}',
    '服务器处理此更改时反复出错：{{message}}',
  ],
  unknown: [
    'This was sent over 80 days ago and never answered. Check whether the server has it before you retry.',
    '此更改在 80 多天前发出，一直没有收到答复。请先确认服务器上是否已有该更改，再重试。',
  ],
  discardTitle: ['Discard this change?', '放弃这项更改？'],
  goWithIt: ['These go with it:', '以下更改将一并放弃：'],
  dependOnIt: [
    'These depend on it. They will be sent without it, and may be refused:',
    '以下更改依赖于它，之后仍会发送，但可能被拒绝：',
  ],

  onDevice: ['On this device', '本机数据'],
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
