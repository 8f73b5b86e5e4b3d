import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { remarkField, statusField } from './fields/common';
import type { Wording } from './language';
import { option } from './lists';
import { listEndpoints } from './records/endpoints';
import { describeList } from './records/list';
import { cleanNarrow } from './text/clean';

interface BuiltInDictionary {
  /** For the middle of a sentence. */
  usedFor: Wording;
  /** For one whose values are stored as numbers. */
  highestValue?: number;
}

/** Those that the console's own forms ask for, by code. */
export const builtInDictionaries = new Map<string, BuiltInDictionary>([
  [
    'gender',
    {
      usedFor: {
        en: 'Gender in Users, in the personal centre, and in imports and exports',
        zh: '用户管理、个人中心和导入导出中的“性别”',
      },
      highestValue: 999,
    },
  ],
  [
    'notice_type',
    {
      usedFor: { en: 'the Type that every notice must have', zh: '每条通知必填的“类型”' },
      highestValue: 999_999,
    },
  ],
  ['notice_level', { usedFor: { en: 'the Level of notices', zh: '通知的“级别”' } }],
]);

/** A value as it is stored: in a dictionary of numbers, a full-width ３ is 3. */
export const cleanValue = (dictCode: string, value: string) =>
  builtInDictionaries.get(dictCode)?.highestValue === undefined ? value : cleanNarrow(value);

/** Why no record could store this value of a dictionary, if none could. */
export function valueProblem(dictCode: string, value: string): Wording | undefined {
  const highest = builtInDictionaries.get(dictCode)?.highestValue;
  // `01` would be stored as 1, which then matches no item.
  if (highest === undefined || (/^(0|[1-9]\d*)$/.test(value) && Number(value) <= highest)) return undefined;
  return {
    en: `The values of ${dictCode} are whole numbers from 0 to ${highest}, without leading zeros`,
    zh: `${dictCode} 的值须为 0 至 ${highest} 的整数，且不带前导零`,
  };
}

export const dictionaryList = describeList({
  resource: 'dictionaries',
  access: 'sys:dict:query',
  name: { en: 'Dictionaries', zh: '字典' },
  noun: { en: 'dictionary', zh: '字典' },
  titleField: 'name',
  englishTitleField: 'nameEn',
  ignoresUnknownFields: true,
  fields: [
    {
      id: 'name',
      kind: 'text',
      label: { en: 'Name', zh: '名称' },
      required: true,
      maxLength: 50,
      names: 'thing',
    },
    {
      id: 'nameEn',
      kind: 'text',
      label: { en: 'English name', zh: '英文名称' },
      maxLength: 50,
      feature: 'english-text',
    },
    {
      id: 'dictCode',
      kind: 'text',
      label: { en: 'Code', zh: '编码' },
      help: { en: 'How pages refer to it, such as shift_type.', zh: '页面通过编码引用字典，如 shift_type。' },
      required: true,
      maxLength: 50,
      format: 'code',
      unique: true,
      whenTaken: { en: 'Another dictionary has this code', zh: '该字典编码已被使用' },
    },
    statusField,
    remarkField(255),
  ],
});

const dictionaryForm = dictionaryList.form;
export type DictionaryForm = z.output<typeof dictionaryForm>;
export type Dictionary = z.output<typeof dictionaryList.row>;

export const dictionaryApi = {
  // Deleting one takes its items along.
  ...listEndpoints(dictionaryList, '/dicts', 'sys:dict'),
  /** The enabled dictionaries, by code. */
  options: { method: 'GET', path: '/dicts', access: 'signed-in', result: z.array(option) },
} as const satisfies Record<string, Endpoint>;
