import { defineMessages } from '@/i18n/messages';

export const statusMessages = defineMessages('sync-state', {
  tryNow: ['Try now', '立即同步'],
  offlineSince: ['Offline since {{time}}', '自 {{time}} 起离线'],
  needsYouHint: [
    'Nothing is lost. These changes wait for your decision.',
    '没有内容丢失，以下更改等待你处理。',
  ],
  lostHint: ['The server lacks some changes that you had saved.', '你此前保存的部分更改已不在服务器上。'],
  offlineHint: ['Your changes are kept on this device.', '你的更改会保存在本机。'],
  readOnlyHint: [
    'You can read what this device has seen. Changes need a connection.',
    '可以查看本机已加载的内容，修改需要联网。',
  ],
  pollingHint: [
    'The server has all your changes. The live connection is down, so this tab asks for changes every 10 seconds.',
    '你的所有更改都已保存到服务器。实时连接已断开，此标签页每 10 秒查询一次更改。',
  ],
  syncingHint: ['Exchanging changes with the server.', '正在与服务器交换更改。'],
  sendingHint: ['Sending your changes: {{left}} to go.', '正在发送你的更改，还剩 {{left}} 项。'],
  storageHint: [
    'This browser cannot store data just now, so some things may be missing offline. It is being tried again.',
    '此浏览器暂时无法存储数据，离线时可能缺少部分内容。正在重试。',
  ],
  storageFullHint: [
    'This device is full. Free some space by deleting photos, videos or other apps. Do not clear the browser’s data: your unsent changes are in it.',
    '本机存储空间已满。请删除照片、视频或其他应用以腾出空间。不要清除浏览器数据，未发送的更改保存在其中。',
  ],
  diskFullHint: [
    'The server’s disk is full: tell an administrator. Your changes are kept on this device, and go as soon as there is room.',
    '服务器磁盘已满，请联系管理员。你的更改保存在本设备上，腾出空间后会自动发送。',
  ],
  databaseAwayHint: [
    'The server cannot reach its database. Your changes are kept on this device, and go as soon as it can.',
    '服务器暂时无法连接数据库。你的更改保存在本设备上，恢复后会自动发送。',
  ],
  busyHint: [
    'The server has asked this device to wait its turn. Your changes are kept here, and go by themselves shortly.',
    '服务器要求本设备稍候。你的更改保存在本设备上，稍后会自动发送。',
  ],
  overLimitHint: [
    'Your account has reached the server’s limit on changes for now. Yours are kept on this device, and go by themselves as the limit allows.',
    '你的账号暂时达到了服务器的修改量上限。你的更改保存在本设备上，额度恢复后会自动发送。',
  ],
  serverHint: [
    'The server could not send the latest changes. It is being asked again.',
    '服务器未能返回最新数据，正在重试。',
  ],
  preparingHint: ['Downloading what you need to work without a network.', '正在下载离线工作所需的内容。'],
  tooLargeHint: [
    'The server has all your changes. A list that is too large for a device needs a connection; it is marked below.',
    '你的所有更改都已保存到服务器。过大的列表无法保存在本机，需要联网查看，已在下方标出。',
  ],
  othersUnsentHint: [
    'The server has all your changes. Someone else’s are still on this device.',
    '你的所有更改都已保存到服务器，但本机仍有他人未发送的更改。',
  ],
  syncedHint: ['The server has all your changes.', '你的所有更改都已保存到服务器。'],
  onlineHint: ['This server takes changes only while you are connected.', '此服务器仅在联网时接受修改。'],

  countOf: ['{{held}} of {{total}}', '{{held}} / {{total}}'],
  updated: ['Updated {{time}}', '更新于 {{time}}'],
  downloading: ['Not complete yet', '尚未下载完成'],
  tooLarge: ['Over {{limit}} rows, so it is read from the server', '超过 {{limit}} 行，改为从服务器读取'],
  extras: ['Images and form options', '图片和表单选项'],
  extrasStored: ['On this device', '已保存在本机'],
  extrasFailed: ['Some could not be fetched or stored', '部分内容未能下载或保存'],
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
});
