import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { id, idList, nothing, requiredText } from './fields';
import { sortField, statusField } from './fields/common';
import type { Field } from './fields/kinds';
import { pageOf } from './lists';
import { describeList } from './records/list';
import { syncEndpoint } from './sync';
import { created, creating, deleting, updating } from './writes';

/** The empty one is plain text. */
const tagTypes = ['', 'primary', 'success', 'info', 'warning', 'danger'] as const;
export type TagType = (typeof tagTypes)[number];

export const tagTypeField = {
  id: 'tagType',
  kind: 'choice',
  label: { en: 'Colour', zh: '颜色' },
  default: '',
  listed: false,
  sortable: false,
  options: [
    { value: '', label: { en: 'Plain', zh: '无' } },
    { value: 'primary', label: { en: 'Blue', zh: '蓝色' }, tone: 'primary' },
    { value: 'success', label: { en: 'Green', zh: '绿色' }, tone: 'success' },
    { value: 'info', label: { en: 'Grey', zh: '灰色' }, tone: 'info' },
    { value: 'warning', label: { en: 'Amber', zh: '橙色' }, tone: 'warning' },
    { value: 'danger', label: { en: 'Red', zh: '红色' }, tone: 'danger' },
  ],
} as const satisfies Field;

export const itemList = describeList({
  resource: 'dictionary-items',
  access: 'sys:dict-item:query',
  name: { en: 'Dictionary items', zh: '字典项' },
  noun: { en: 'dictionary item', zh: '字典项' },
  titleField: 'label',
  englishTitleField: 'labelEn',
  order: { field: 'sort', direction: 'ASC' },
  ignoresUnknownFields: true,
  fields: [
    { id: 'label', kind: 'text', label: { en: 'Label', zh: '标签' }, required: true, names: 'thing' },
    { id: 'labelEn', kind: 'text', label: { en: 'English label', zh: '英文标签' }, feature: 'english-text' },
    {
      id: 'value',
      kind: 'text',
      label: { en: 'Value', zh: '值' },
      help: {
        en: 'What records store. Changing it does not change them.',
        zh: '记录中保存的值。修改它不会更新已有记录。',
      },
      required: true,
      maxLength: 50,
      format: 'verbatim',
      unique: true,
      whenTaken: { en: 'Another item of this dictionary has this value', zh: '该字典中已有相同的值' },
    },
    tagTypeField,
    sortField,
    statusField,
  ],
});

export const itemForm = itemList.form;
export type ItemForm = z.output<typeof itemForm>;

const item = z.extend(itemList.row, {
  /** Other servers of this API do not send it, nor did release 2.0.0, whose rows a device may still hold. */
  dictId: z.optional(z.string()),
  dictCode: z.string(),
});
export type Item = z.output<typeof item>;

/** What any user sees of an item. Other servers of this API send only value, label and tag type. */
const term = z.object({
  value: z.string(),
  label: z.string(),
  tagType: z.nullish(z.enum(tagTypes)),
  labelEn: z.optional(z.string()),
  id: z.optional(z.string()),
  sort: z.optional(z.number()),
});
export type Term = z.output<typeof term>;

export type ItemQuery = z.output<typeof itemList.query>;

/** The dictionary's id will do for its code. A queued change uses that, since a code can change hands. */
const ofDictionary = z.object({ code: requiredText(50) });
const oneItem = z.extend(ofDictionary, { id });

export const itemApi = {
  page: {
    method: 'GET',
    path: '/dicts/:code/items/page',
    access: itemList.access,
    params: ofDictionary,
    query: itemList.query,
    result: pageOf(item),
  },
  sync: syncEndpoint('dictionary-items', itemList.access, item),
  /** The enabled items, by `sort`. Empty for an unknown or disabled dictionary. */
  terms: {
    method: 'GET',
    path: '/dicts/:code/items',
    access: 'signed-in',
    params: ofDictionary,
    result: z.array(term),
  },
  form: {
    method: 'GET',
    path: '/dicts/:code/items/:id/form',
    access: 'sys:dict-item:edit',
    params: oneItem,
    result: z.extend(itemForm, { id: z.string(), dictCode: z.string() }),
  },
  create: {
    method: 'POST',
    path: '/dicts/:code/items',
    access: 'sys:dict-item:add',
    params: ofDictionary,
    body: creating(itemForm),
    result: created,
  },
  update: {
    method: 'PUT',
    path: '/dicts/:code/items/:id',
    access: 'sys:dict-item:edit',
    params: oneItem,
    body: updating(itemForm),
    result: nothing,
  },
  remove: {
    method: 'DELETE',
    path: '/dicts/:code/items/:ids',
    access: 'sys:dict-item:delete',
    params: z.extend(ofDictionary, { ids: idList }),
    body: deleting,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
