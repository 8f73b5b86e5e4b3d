import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('devices', {
  subtitle: [
    'What each device last reported. Those that need attention come first.',
    '各设备最近一次上报的情况，需要处理的排在最前。',
  ],
  search: ['Device, person or address', '设备、人员或 IP 地址'],
  emptyTitle: ['No device has reported yet', '还没有设备上报'],
  emptyHint: ['A browser shows here once someone signs in on it.', '有人登录后，其浏览器会显示在这里。'],

  name: ['Device', '设备'],
  status: ['Status', '状态'],
  kind: ['Kind', '类型'],
  shared: ['Shared', '共用'],
  personal: ['Personal', '个人'],
  thisDevice: ['This device', '本设备'],
  browserOn: ['{{browser}} on {{os}}', '{{os}} 上的 {{browser}}'],
  people: ['People', '人员'],
  peopleCount: ['{{number}} people', '{{number}} 人'],
  nobody: ['Nobody is on this device.', '该设备上没有人员。'],
  otherPeople: ['Outside your data scope: {{number}}', '另有 {{number}} 人超出你的数据权限'],
  unsent: ['Unsent', '未发送'],
  parked: ['Needing their author', '待本人处理'],
  oldest: ['{{number}}, the oldest from {{time}}', '{{number}} 项，最早一项在{{time}}'],
  unsentLine: ['Unsent: {{work}}', '未发送：{{work}}'],
  parkedLine: ['Needing their decision: {{work}}', '待本人处理：{{work}}'],
  unsentCount: ['{{number}} unsent', '{{number}} 项未发送'],
  none: ['None', '无'],
  lastSyncAt: ['Last full sync', '最近完整同步'],
  lastContactAt: ['Last contact', '最近联系'],
  syncedAt: ['Last full sync: {{time}}', '最近完整同步：{{time}}'],
  justNow: ['just now', '刚刚'],
  never: ['never', '从未'],
  release: ['Release', '版本'],
  browser: ['Browser', '浏览器'],
  ip: ['Address', 'IP 地址'],
  createTime: ['First seen', '首次出现'],
  storage: ['Storage', '存储空间'],
  storageUsed: ['{{used}} of {{quota}}', '已用 {{used}}，共 {{quota}}'],
  persistent: ['Storage is kept', '持久存储'],
  persistentYes: ['Yes', '是'],
  persistentNo: ['No: the browser may clear it', '否，浏览器可能将其清除'],
  clock: ['Clock', '时钟'],
  clockRight: ['Right', '准确'],
  clockAhead: ['{{length}} ahead', '快 {{length}}'],
  clockBehind: ['{{length}} behind', '慢 {{length}}'],
  stateSince: ['{{state}} since {{time}}', '{{state}}（自 {{time}} 起）'],

  fine: ['Fine', '正常'],
  attention: ['Needs attention', '需要处理'],
  lost: ['Lost', '已丢失'],
  retiring: ['Retiring', '退役中'],
  retired: ['Retired', '已退役'],
  silentFor: ['Silent for', '未联系时长'],
  atLeast: ['{{length}} or more', '{{length}}及以上'],

  'concern old-unsent': ['Old unsent work', '修改积压'],
  'concern parked': ['Needs its author', '待本人处理'],
  'concern silent': ['Silent', '长时间未联系'],
  'concern unsynced': ['Not synced', '长时间未同步'],
  'concern lost': ['Lost', '已丢失'],
  'concern retiring': ['Retiring', '退役中'],
  'concern storage-full': ['Nearly full', '存储将满'],
  'concern clock': ['Wrong clock', '时钟不准'],
  'concern not-persistent': ['Storage at risk', '存储可能被清除'],
  'concern old-release': ['Old release', '版本过旧'],
  'advice old-unsent': [
    'Changes have waited here for over a day. Take it to a signal, or have their authors sign in on it.',
    '有修改已在此等待一天以上。请将设备带到有信号的地方，或请修改者在设备上登录。',
  ],
  'advice parked': [
    'Some changes were refused or are in conflict. Only their authors can settle them, on this device.',
    '有修改被拒绝或存在冲突，只能由修改者在该设备上处理。',
  ],
  'advice silent': [
    'It has not been heard from for three days or more, and may hold more work than is shown.',
    '已有三天以上未联系，实际未发送的修改可能比这里显示的多。',
  ],
  'advice unsynced': [
    'It is in contact, but has not finished a sync for three days or more. Have someone open it with a signal.',
    '设备仍有联系，但已有三天以上未完成同步。请在有信号时打开使用。',
  ],
  'advice lost': [
    'Its sessions were ended. Work on it goes in once its authors sign in there with their passwords.',
    '其会话已结束。修改者在该设备上用密码重新登录后，未发送的修改即可提交。',
  ],
  'advice retiring': [
    'At its next contact it delivers its changes, and wipes itself once none is left.',
    '设备下次联系时将提交修改，全部提交后自行清除数据。',
  ],
  'advice storage-full': [
    'Its storage is nearly full, and it may soon be unable to save work. Free some space on it.',
    '存储空间将满，可能很快无法保存修改。请清理设备空间。',
  ],
  'advice clock': [
    'Its clock is off by more than five minutes. Set it to automatic time.',
    '时钟误差超过五分钟，请将设备设为自动校时。',
  ],
  'advice not-persistent': [
    'The browser may clear its storage, with any unsent work. Installing the console as an app usually prevents that.',
    '浏览器可能清除其存储，包括未发送的修改。将控制台安装为应用通常可以避免。',
  ],
  'advice old-release': [
    'It runs another release than the server. Reload the console there with a signal.',
    '其版本与服务器不同，请在有信号时重新加载控制台。',
  ],

  'signed-out': ['Must sign in again', '需重新登录'],
  removed: ['Removed', '已移除'],
  deleted: ['Deleted user', '用户已删除'],

  details: ['Details of {{name}}', '查看详情：{{name}}'],
  strongerDevice: [
    'Someone on it is outside your data scope, or has more rights than you',
    '该设备上有人超出你的数据权限，或权限高于你',
  ],
  strongerPerson: ['This user holds rights that you do not', '该用户拥有你不具备的权限'],

  rename: ['Rename', '重命名'],
  renameTitle: ['Rename {{name}}', '重命名 {{name}}'],
  newName: ['Name', '名称'],
  nameHint: ['As on its label, such as Gate tablet 3.', '建议与设备标签一致，如“东门 3 号平板”。'],
  renamed: ['The device is renamed', '设备已重命名'],

  remove: ['Remove', '移除'],
  removeNamed: ['Remove {{person}}', '移除 {{person}}'],
  removeTitle: ['Remove {{person}} from {{name}}?', '将 {{person}} 从 {{name}} 移除？'],
  removeBody: [
    'They are signed out there, and nobody can carry their changes in. What they have not sent stays on the device, and goes in if they sign in there again.',
    '该用户将在此设备上退出登录，其修改也不能再由他人代为提交。未发送的修改仍保留在设备上，待其在该设备重新登录后发送。',
  ],
  removeDone: ['{{person}} is removed', '已移除 {{person}}'],

  retire: ['Retire', '退役'],
  retireTitle: ['Retire {{name}}?', '将 {{name}} 退役？'],
  retireBody: [
    'At its next contact it delivers its changes, and then erases everything that the console has stored there. Until then you can call this off.',
    '设备下次联系时会先提交修改，然后清除控制台存储在其上的全部数据。在此之前可以取消。',
  ],
  retireDone: ['{{name}} retires at its next contact', '{{name}} 将在下次联系时退役'],

  keepInUse: ['Keep in use', '恢复使用'],
  keepInUseTitle: ['Keep {{name}} in use?', '恢复使用 {{name}}？'],
  keepInUseBody: ['It will not be told to wipe itself.', '设备将不再收到清除数据的指令。'],
  keepInUseDone: ['{{name}} stays in use', '{{name}} 已恢复使用'],

  markLost: ['Mark as lost', '标记为丢失'],
  markLostTitle: ['Mark {{name}} as lost?', '将 {{name}} 标记为丢失？'],
  markLostBody: [
    'Everyone on it is signed out at once, and it can deliver nothing more. If it turns up, its unsent work goes in once each author signs in there again.',
    '该设备上的所有人将立即退出登录，设备也无法再提交任何修改。找回后，各修改者在设备上重新登录即可发送未发送的修改。',
  ],
  markLostDone: ['{{name}} is marked as lost', '{{name}} 已标记为丢失'],

  markFound: ['Mark as found', '标记为已找回'],
  markFoundTitle: ['Mark {{name}} as found?', '将 {{name}} 标记为已找回？'],
  markFoundBody: [
    'It is in use again. Whoever was signed out must still sign in there with their password.',
    '设备将恢复使用。已退出登录的人员仍需在该设备上用密码重新登录。',
  ],
  markFoundDone: ['{{name}} is in use again', '{{name}} 已恢复使用'],

  ownDevice: ['This is the device that you are using now.', '这正是你当前使用的设备。'],
  holdsWork: [
    'At its last contact it had changes that the server lacks: {{number}}.',
    '最近一次联系时，该设备上有 {{number}} 项修改尚未提交到服务器。',
  ],
});
