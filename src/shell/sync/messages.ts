import { defineMessages } from '@/i18n/messages';

export const syncMessages = defineMessages('sync', {
  title: ['Sync', '同步'],
  needsYou: ['Needs you', '待你处理'],
  lost: ['Missing from the server', '服务器上已缺失'],
  refusedFiles: ['Files that need you', '待处理的文件'],
  waitingFiles: ['Files on their way', '正在传送的文件'],
  waiting: ['Waiting', '等待发送'],
  showMore: ['Show {{count}} more', '再显示 {{count}} 项'],
  download: ['Download unsent changes', '下载未发送的更改'],
  undo: ['Undo: {{change}}', '撤销：{{change}}'],
  undone: ['The change is undone', '已撤销该更改'],
  tooLate: ['It has just been sent, so it cannot be undone.', '该更改刚刚已发出，无法撤销。'],
  awaitingAnswer: ['Sent, and waiting for an answer', '已发出，等待服务器确认'],
  waitsFor: ['Waits for: {{change}}', '需先处理：{{change}}'],
  later: ['Then: {{change}}', '随后：{{change}}'],
  createUnknown: ['Add {{name}}', '新增 {{name}}'],
  updateUnknown: ['Edit {{name}}', '编辑 {{name}}'],
  deleteUnknown: ['Delete {{name}}', '删除 {{name}}'],
  conflictUnknown: [
    'Someone else has changed this record, and its list is no longer in the console. Download your change if you want to keep it.',
    '他人已修改这条记录，且其所在的列表已不在控制台中。如需保留你的更改，请先下载。',
  ],
  apply: ['Apply', '应用'],
  discard: ['Discard', '放弃'],
  discardMine: ['Discard mine', '放弃我的修改'],
  fix: ['Fix', '修改'],
  deleteConflict: ['Someone changed this after you last saw it.', '在你上次查看之后，有人修改了这条记录。'],
  newInside: [
    ['1 record has been added inside it.', '{{count}} records have been added inside it.'],
    '其下新增了 {{count}} 条记录。',
  ],
  changedSince: ['The record has changed since you looked.', '在你查看之后，这条记录已有变动。'],
  replaced: ['{{value}}, but not the same', '{{value}}（已更换）'],
  youSaw: ['You saw', '你看到的'],
  now: ['Now', '现在的'],
  overtaken: [
    'The record has moved on since you looked, so this can no longer be done.',
    '在你查看之后，这条记录的状态已改变，无法再执行此操作。',
  ],
  openRecord: ['Open the record', '打开记录'],
  doAnyway: ['Do it anyway', '仍然执行'],
  binned: [
    'If the record is restored from the bin, this change goes by itself.',
    '记录从回收站恢复后，此更改会自动发送。',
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
  folded: ['It holds all your unsent changes to this record.', '其中包含你对这条记录的全部未发送更改。'],
  goWithIt: ['These go with it:', '以下更改将一并放弃：'],
  filesGo: [
    'These files go too. To keep one, first save it from the record’s page:',
    '以下文件也会一并删除。如需保留，请先在记录页面保存：',
  ],
  dependOnIt: [
    'These depend on it. They will be sent without it, and may be refused:',
    '以下更改依赖于它，之后仍会发送，但可能被拒绝：',
  ],

  others: ['Other people’s unsent changes', '其他人未发送的更改'],
  othersCount: [['{{name}}: 1 change', '{{name}}: {{count}} changes'], '{{name}}：{{count}} 项更改'],
  someoneElse: ['Another user', '另一位用户'],
  othersCarried: [
    'This device sends them, sealed, when it has a signal. Any that are left then need their author.',
    '本设备会在有信号时加密代送这些更改。届时仍未发出的，需要本人处理。',
  ],
  othersHint: [
    'They are sent when their author next signs in on this device.',
    '这些更改会在本人下次登录本机时发送。',
  ],

  onDevice: ['On this device', '本机数据'],
});
