import { sql, type SqlBool } from 'kysely';
import type { Item, ItemForm } from '#contract/dictionary-items';
import { itemFiles } from '#contract/item-files';
import type { SignedInCall } from '../../http/route';
import { type ImportedList, recordImporter } from '../../imports/record-importer';
import { wordsIn } from '../../spreadsheets/headings';
import { createItem, getDictionary, itemRecords } from '../dictionary-items/records';

const headings = {
  label: wordsIn(
    'Dict label, Item label, Name, Item name, Item text, Text, 字典标签, 数据标签, 字典项名称, 名称, 中文名称',
  ),
  labelEn: wordsIn('English, English name, 英文, 英文名称'),
  value: wordsIn('Dict value, Item value, 字典键值, 字典值, 数据键值, 数据值, 键值, Key, Code, 编码, 代码'),
  tagType: wordsIn('Color, List class, 回显样式, 标签类型'),
  sort: wordsIn('Sort order, Dict sort, Position, 字典排序, 显示排序, 显示顺序, 顺序'),
};

export async function itemImporter({ db, params }: SignedInCall & { params: Record<string, string> }) {
  const { id } = await getDictionary(db, params.code ?? '');
  const items: ImportedList<Item> = {
    async among(call, field, values) {
      if (values.length === 0) return [];
      const isAmong = sql<SqlBool>`dict_id = ${id} and ${sql.ref(`${field.id}Fold`)} in (${sql.join(values)})`;
      return (await itemRecords.page(call, { pageNum: 1, pageSize: 2 * values.length }, isAmong)).list;
    },
    create: (call, body) => createItem(call, id, body as ItemForm),
    update: (call, stored, form) => itemRecords.update(call, stored, form),
  };
  return { ...recordImporter(items, itemFiles), headings };
}
