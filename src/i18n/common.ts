import { defineMessages } from './messages';

export const common = defineMessages('common', {
  brand: ['Outpost', '前哨管理台'],
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  retry: ['Retry', '重试'],
  partMissing: [
    'This part of the console has not been downloaded yet. Reload the page when you are online.',
    '控制台的这一部分尚未下载，请在联网后刷新页面。',
  ],
  reload: ['Reload', '重新加载'],
  loading: ['Loading', '加载中'],
  language: ['Language', '语言'],
  theme: ['Theme', '主题'],
  light: ['Light', '浅色'],
  dark: ['Dark', '深色'],
  auto: ['Follow system', '跟随系统'],
  showPassword: ['Show password', '显示密码'],
  hidePassword: ['Hide password', '隐藏密码'],
  capsLock: ['Caps Lock is on', '大写锁定已开启'],
  showOptions: ['Show options', '显示选项'],
  noOptions: ['Nothing matches', '没有匹配项'],
  moreOptions: ['Type to find the rest', '输入关键字查找其余选项'],
  dismiss: ['Dismiss', '关闭提示'],
  systemError: ['System error', '系统出错'],
  unreachable: [
    'The server is not answering. Check the connection and try again.',
    '无法连接服务器，请检查网络后重试。',
  ],
  storageFull: [
    'This device could not store the change, so it is not saved. Free some space by deleting photos, videos or other apps, and try again. Do not clear the browser’s data: your unsent changes are in it.',
    '本机无法存储此更改，尚未保存。请删除照片、视频或其他应用以腾出空间，然后重试。不要清除浏览器数据，未发送的更改保存在其中。',
  ],
  browserFailed: [
    'The browser could not do this ({{name}}). Try again, and restart the browser if it keeps happening.',
    '浏览器未能完成此操作（{{name}}）。请重试；如仍然失败，请重启浏览器。',
  ],
  needsConnection: ['Needs a connection', '需要联网'],
  unsavedTitle: ['Discard what you typed?', '放弃已填写的内容？'],
  unsavedBody: ['The form has changes that are not saved.', '表单中有尚未保存的修改。'],
  keepEditing: ['Keep editing', '继续编辑'],
  discard: ['Discard', '放弃'],
});
