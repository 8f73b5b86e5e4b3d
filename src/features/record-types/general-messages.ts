import { extendMessages } from '@/i18n/messages';
import { editorMessages } from './editor-messages';

export const generalMessages = extendMessages(editorMessages, {
  name: ['Name', '名称'],
  nameHint: ['For the menu, such as “Vehicles”.', '显示在菜单中，如“车辆台账”。'],
  noun: ['One of them', '单条记录的叫法'],
  nounHint: ['For buttons, as in “Add vehicle”.', '用于按钮，如“新增车辆”。'],
  about: ['Line below the title', '标题下方的说明'],
  icon: ['Icon', '图标'],
  prefix: ['Number prefix', '编号前缀'],
  prefixHint: [
    'Records are {{prefix}}-1, {{prefix}}-2 and so on.',
    '记录编号为 {{prefix}}-1、{{prefix}}-2……',
  ],
  key: ['Key', '标识'],
  keyHint: ['For addresses. Fixed once saved.', '用于网址和接口，保存后不可更改。'],
  inLists: ['In lists', '列表'],
  titleField: ['Title field', '标题字段'],
  titleFieldHint: ['The text that names a record.', '用来称呼一条记录的文本。'],
  order: ['Order', '默认排序'],
  newestFirst: ['Newest first', '最新的在前'],
  recordNumber: ['Number', '编号'],
  descending: ['Highest or latest first', '降序排列'],
  keep: ['What devices keep', '设备上保留的记录'],
  keepHint: [
    'All that their user may see, unless you narrow it here. The rest then needs a connection.',
    '默认保留用户有权查看的全部记录。缩小范围后，其余记录需联网查看。',
  ],
  keepMine: ['Only what the user made or is assigned', '仅本人创建或负责的记录'],
  keepOpen: ['Only what is not closed', '仅未结束的记录'],
  keepDays: ['Only if changed within (days)', '仅最近几天内修改过的（天）'],
  keepAlsoDays: ['Also if changed within (days)', '以及最近几天内修改过的（天）'],
});
