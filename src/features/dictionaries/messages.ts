import { dictionaryList } from '#contract/dictionaries';
import { itemList } from '#contract/dictionary-items';
import { defineMessages } from '@/i18n/messages';
import { wordsOf } from '@/records/words';

export const dictionaryMessages = defineMessages('dictionaries', {
  ...wordsOf(dictionaryList),
  subtitle: ['The lists of choices that forms and labels draw on.', '表单和标签所使用的选项列表。'],
  search: ['Name or code', '名称或编码'],
  emptyTitle: ['No dictionaries yet', '还没有字典'],
  emptyHint: ['Add one, then give it items.', '先新增一个字典，再为它添加字典项。'],
  items: ['Items', '字典项'],
  builtIn: [
    '{{name}} is built in: it gives the choices for {{use}}. Without it there are none, and stored values lose their labels.',
    '“{{name}}”是内置字典，为{{use}}提供选项。没有它将无选项可选，已保存的值也不再显示标签。',
  ],
});

export const itemMessages = defineMessages('dictionary-items', {
  ...wordsOf(itemList),
  subtitle: [
    'The items of {{code}}. A change shows in every open console.',
    '字典 {{code}} 的字典项，修改会实时推送到所有已打开的控制台。',
  ],
  search: ['Label or value', '标签或值'],
  create: ['Add item', '新增字典项'],
  update: ['Edit item', '编辑字典项'],
  delete: ['Delete item', '删除字典项'],
  emptyTitle: ['No items yet', '还没有字典项'],
  emptyHint: ['Add the choices that this dictionary offers.', '为这个字典添加可选项。'],
  noDictionary: ['No dictionary is chosen', '尚未选择字典'],
  dictionaryGone: ['This dictionary no longer exists', '该字典已不存在'],
  noDictionaryHint: ['Open a dictionary to see its items.', '打开一个字典即可查看它的字典项。'],
  toDictionaries: ['Go to dictionaries', '前往字典管理'],
  unusable: ['Cannot be chosen', '无法选用'],
  inUse: [
    'This is a choice for {{use}}. Without it, records that have its value keep that, but show no label.',
    '这是{{use}}的选项。没有它，已使用它的记录会保留该值，但不再显示标签。',
  ],
});
