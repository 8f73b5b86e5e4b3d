import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('lock', {
  lock: ['Lock', '锁定'],
  switchUser: ['Switch user', '切换用户'],
  lockOrSwitch: ['Lock or switch user', '锁定或切换用户'],

  who: ['Who is working?', '请选择使用者'],
  sharedDevice: ['Shared device', '共用设备'],
  nobody: [
    'Nobody uses this device yet. Sign in once, and choose a PIN.',
    '还没有人使用本设备。请先登录一次，并设置 PIN。',
  ],
  someone: ['Someone', '某位用户'],
  find: ['Find your name', '查找姓名'],
  noMatch: ['Nobody here has that name.', '没有找到这个人。'],
  newPerson: ['Sign in with a password', '使用密码登录'],
  newPersonByProvider: ['Sign in without a PIN', '不使用 PIN 登录'],
  needsSignIn: ['Must sign in again', '需要重新登录'],
  unsent: ['{{count}} unsent', '{{count}} 项未发送'],
  parked: [['1 needs them', '{{count}} need them'], '{{count}} 项待本人处理'],
  needsPassword: ['Needs their password', '需要密码'],
  sending: [['Sending 1 change…', 'Sending {{count}} changes…'], '正在发送 {{count}} 项更改…'],
  noSignal: [
    [
      'No signal. 1 change goes by itself when there is one, whoever is here.',
      'No signal. {{count}} changes go by themselves when there is one, whoever is here.',
    ],
    '没有信号。恢复后 {{count}} 项更改会自动发送，无需本人在场。',
  ],
  saveFile: ['Save as a file', '保存为文件'],
  saveFileTitle: ['Save unsent work as a file?', '将未发送的内容保存为文件？'],
  saveFileBody: [
    'Take the file to a device that has a signal, and choose “Deliver a file” there. Nobody can read or alter it. The changes also stay here, and can no longer be undone.',
    '请把文件带到有信号的设备上，选择“代送文件”。任何人都无法读取或改动其内容。这些更改仍会保留在本机，但不能再撤销。',
  ],
  save: ['Save the file', '保存文件'],
  fileName: ['Unsent work', '未发送的内容'],

  pin: ['PIN', 'PIN'],
  enterPin: ['Enter your PIN.', '请输入 PIN。'],
  eraseDigit: ['Erase a digit', '删除一位'],
  storageFull: [
    'This device is too full to unlock. Delete photos, videos or other apps, and try again. Do not clear the browser’s data: everyone’s unsent changes are in it.',
    '本机存储已满，无法解锁。请删除照片、视频或其他应用后重试。不要清除浏览器数据，所有人未发送的更改都保存在其中。',
  ],
  wrongPin: ['That PIN is wrong.', 'PIN 不正确。'],
  triesLeft: [
    [
      'That PIN is wrong. After 1 more, you must sign in again, with a signal.',
      'That PIN is wrong. After {{count}} more, you must sign in again, with a signal.',
    ],
    'PIN 不正确。再错 {{count}} 次，就需要联网并重新登录。',
  ],
  wait: ['Try again in {{count}} s.', '请 {{count}} 秒后再试。'],
  forgotPin: ['Forgot or change PIN', '忘记或更改 PIN'],
  'password first': [
    'Sign in once, with a signal, to choose a PIN. Any unsent work on this device is safe.',
    '请联网登录一次，以设置 PIN。本设备上未发送的内容不会丢失。',
  ],
  'password for a new PIN': [
    'For a new PIN, sign in again, with a signal. Your unsent work is safe.',
    '设置新的 PIN 需要联网并重新登录。你未发送的内容不会丢失。',
  ],
  'password after wrong PINs': [
    'After too many wrong PINs, you must sign in again, with a signal. Your unsent work is safe.',
    'PIN 输错次数过多，需要联网并重新登录。你未发送的内容不会丢失。',
  ],
  'password after a session': [
    'Your session here has ended, so you must sign in again, with a signal. Your unsent work is safe.',
    '你在本设备上的会话已结束，需要联网并重新登录。你未发送的内容不会丢失。',
  ],
  back: ['Back', '返回'],

  choosePin: ['Choose a PIN', '设置 PIN'],
  choosePinHint: [
    '{{name}}, choose {{least}} digits or more. They open your console on this device, with or without a signal.',
    '{{name}}，无论有无信号，都可以用它在本设备上打开你的控制台。请使用至少 {{least}} 位数字。',
  ],
  repeatPin: ['Enter it once more', '请再输入一次'],
  repeatPinHint: [
    'If you forget it, signing in opens your work again.',
    '即使忘记，也可以重新登录找回你的内容。',
  ],
  next: ['Continue', '继续'],
  length: ['A PIN has at least {{least}} digits.', 'PIN 至少需要 {{least}} 位数字。'],
  obvious: [
    'That PIN is too easy to guess. Avoid runs, repeats and your staff number.',
    '这个 PIN 太容易被猜到。请避免连续或重复的数字，以及工号。',
  ],
  mismatch: ['The two did not match. Start again.', '两次输入不一致，请重新设置。'],
  notNow: ['Cancel and sign out', '取消并退出登录'],
  earlierPin: ['Enter your earlier PIN', '请输入之前的 PIN'],
  earlierPinHint: [
    'The server has gone back to an older backup. Only the PIN that you had opens your work on this device.',
    '服务器已恢复到较早的备份。只有你之前的 PIN 才能打开本设备上的内容。',
  ],
  startAfresh: ['Start without it', '放弃并重新开始'],
  startAfreshTitle: ['Give up your work on this device?', '放弃你在本设备上的内容？'],
  startAfreshBody: [
    'Your drafts and unsent changes here ({{count}}) are deleted for good.',
    '你在本设备上的草稿和未发送的更改（{{count}} 项）将被永久删除。',
  ],
});
