import { extendMessages } from '@/i18n/messages';
import { messages } from './messages';

export const startMessages = extendMessages(messages, {
  firstType: ['Make your first type', '新建第一个类型'],
  startHint: [
    'From a template, from nothing or from a file. Nothing is made until you save.',
    '可从模板、空白或文件开始，保存之后才会创建。',
  ],
  blank: ['Blank', '空白类型'],
  blankHint: ['Add its fields one by one.', '逐个添加字段。'],
  fromSheet: ['From a spreadsheet', '从表格创建'],
  fromSheetHint: ['Columns become fields, and rows records.', '列变为字段，行变为记录。'],
  fromJson: ['From a JSON file', '导入 JSON 文件'],
  fromJsonHint: ['A type that was exported here or elsewhere.', '从本系统或其他系统导出的类型。'],
  fileTooLarge: [
    '{{name}} is larger than {{megabytes}} MB, which no type is.',
    '{{name}} 超过 {{megabytes}} MB，不是记录类型文件。',
  ],
  notJson: ['{{name}} is not a JSON file, or it is incomplete.', '{{name}} 不是 JSON 文件，或内容不完整。'],
  notAType: ['{{name}} does not hold a record type.', '{{name}} 中没有记录类型。'],
  badType: ['{{name}} cannot be opened. {{mistakes}}', '无法打开 {{name}}。{{mistakes}}'],
  fileOfCoded: [
    'The file has the key of {{name}}, which is defined in code.',
    '文件的标识与“{{name}}”相同，而该类型由代码定义。',
  ],
  fileOfOtherKind: [
    'The file has the key of {{name}}, and cannot be an edit of it. {{mistake}}.',
    '文件的标识与“{{name}}”相同，但无法作为对它的修改：{{mistake}}。',
  ],
  fileOfSaved: ['The file is open as an edit of {{name}}.', '已将文件作为对“{{name}}”的修改打开。'],
  readingFile: ['Reading the file', '正在读取文件'],
  encoding: ['Encoding', '编码'],
  sheet: ['Sheet', '工作表'],
  headerRow: ['Row with the headings', '表头所在行'],
  columns: ['Columns', '列'],
  kindOf: ['Kind of {{name}}', '“{{name}}”的类型'],
  leaveOut: ['Leave out', '不使用'],
  secretColumn: ['{{name}} looks like passwords, and is never read.', '“{{name}}”列疑似密码，不会被读取。'],
  rowCount: [['{{count}} row', '{{count}} rows'], '{{count}} 行'],
  continue: ['Continue', '继续'],
  rowsFollow: [
    [
      'Once you save, you can import the row of {{name}}.',
      'Once you save, you can import the {{count}} rows of {{name}}.',
    ],
    '保存后即可导入 {{name}} 中的 {{count}} 行。',
  ],
  rowsNeedRight: [
    'To import the rows, one of your roles needs Import. Give it under Access.',
    '导入数据需要你的某个角色拥有“导入”权限，请在“权限”中设置。',
  ],
  importRows: ['Import the rows', '导入数据'],
});
