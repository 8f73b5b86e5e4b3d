import { v7 as uuid } from 'uuid';
import type { TagType } from '#contract/dictionary-items';
import type { Tx } from '../../db/transaction';
import { dictionaryTable } from '../dictionaries/records';
import { itemTable } from '../dictionary-items/store';

interface Seed {
  dictCode: string;
  name: string;
  nameEn: string;
  items: [value: string, label: string, labelEn: string, tagType: TagType][];
}

const seeds: Seed[] = [
  {
    dictCode: 'gender',
    name: '性别',
    nameEn: 'Gender',
    items: [
      ['1', '男', 'Male', 'primary'],
      ['2', '女', 'Female', 'danger'],
      ['0', '保密', 'Undisclosed', 'info'],
    ],
  },
  {
    dictCode: 'notice_type',
    name: '通知类型',
    nameEn: 'Notice type',
    items: [
      ['1', '系统升级', 'System upgrade', 'success'],
      ['2', '系统维护', 'Maintenance', 'primary'],
      ['3', '安全警告', 'Security alert', 'danger'],
      ['4', '假期通知', 'Holiday', 'success'],
      ['5', '公司新闻', 'Company news', 'primary'],
      ['99', '其他', 'Other', 'info'],
    ],
  },
  {
    dictCode: 'notice_level',
    name: '通知级别',
    nameEn: 'Notice level',
    items: [
      ['L', '低', 'Low', 'info'],
      ['M', '中', 'Medium', 'warning'],
      ['H', '高', 'High', 'danger'],
    ],
  },
];

export async function insertFirstDictionaries(tx: Tx) {
  for (const { items, ...names } of seeds) {
    const dictId = uuid();
    await dictionaryTable.insert(tx, dictId, { ...names, status: 1, remark: '' });
    for (const [place, [value, label, labelEn, tagType]] of items.entries()) {
      await itemTable.insert(
        tx,
        uuid(),
        { value, label, labelEn, tagType, sort: place + 1, status: 1 },
        { dictId },
      );
    }
  }
}
