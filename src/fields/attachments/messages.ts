import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('attachments', {
  takePhoto: ['Take a photo', '拍照'],
  choosePhotos: ['Choose photos', '选择照片'],
  addFiles: ['Add files', '添加文件'],
  photo: ['Photo {{number}}', '照片 {{number}}'],
  photoOf: ['Photo {{number}} of {{count}}', '第 {{number}} 张，共 {{count}} 张'],
  file: ['File {{number}}', '文件 {{number}}'],
  signature: ['Signature', '签名'],
  remove: ['Remove {{name}}', '移除{{name}}'],
  removeFile: ['Remove {{name}}', '移除 {{name}}'],
  save: ['Save {{name}}', '保存 {{name}}'],
  saveThis: ['Save', '保存'],
  previous: ['Previous photo', '上一张'],
  next: ['Next photo', '下一张'],

  photoOnItsWay: ['Photo on its way', '照片正在传送'],
  signatureOnItsWay: ['Signature on its way', '签名正在传送'],
  fileOnItsWay: ['File on its way', '文件正在传送'],
  notOnDevice: ['Not on this device', '本机没有'],
  onlyThumbnail: [
    'This device has only a small copy. The full photo needs a connection.',
    '本机只有缩略图，查看原图需要联网。',
  ],
  notSentYet: ['Not sent yet', '尚未发送'],
  refused: ['Not accepted', '未被接受'],

  adding: ['Adding…', '正在添加…'],
  added: [['1 added.', '{{count}} added.'], '已添加 {{count}} 个。'],
  cameraCancelled: [
    'No photo was taken. If the camera did not open, allow it in the browser’s settings.',
    '没有拍摄照片。如果相机未能打开，请在浏览器设置中允许使用相机。',
  ],
  unreadablePhoto: [
    '“{{name}}” is not a photo that this browser can read. Take it again, or choose a JPEG or PNG.',
    '此浏览器无法读取照片“{{name}}”。请重新拍摄，或选择 JPEG、PNG 格式的照片。',
  ],
  unreadableFile: ['“{{name}}” could not be read. Choose it again.', '无法读取“{{name}}”，请重新选择。'],
  empty: ['“{{name}}” is empty.', '“{{name}}”是空文件。'],
  tooLarge: [
    '“{{name}}” is larger than {{megabytes}} MB, the most that a file may be.',
    '“{{name}}”超过了单个文件 {{megabytes}} MB 的上限。',
  ],
  tooMany: [
    'This field takes {{most}} at most, so “{{name}}” was left out.',
    '此字段最多可添加 {{most}} 个，“{{name}}”未添加。',
  ],
  storageFull: [
    'This device has no room for “{{name}}”. Free some space and add it again. Do not clear the browser’s data: your unsent work is in it.',
    '本机空间不足，无法保存“{{name}}”。请腾出空间后重新添加。不要清除浏览器数据，未发送的内容保存在其中。',
  ],
  storageFailed: ['The browser could not store “{{name}}”. Try again.', '浏览器未能保存“{{name}}”，请重试。'],

  sign: ['Sign', '签名'],
  signAgain: ['Sign again', '重新签名'],
  signHere: ['Sign here with a finger, a pen or the mouse', '请用手指、手写笔或鼠标在此签名'],
  typeName: ['Or type your name', '或输入姓名'],
  clear: ['Clear', '清除'],
  useSignature: ['Use this signature', '使用此签名'],
  notSigned: ['Draw your signature, or type your name.', '请手写签名或输入姓名。'],
});
