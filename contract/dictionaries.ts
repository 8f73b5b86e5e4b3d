import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import {
  code,
  flag,
  idList,
  idParams,
  instant,
  nothing,
  optional,
  remark,
  requiredText,
  status,
  text,
} from './fields';
import { listQuery, option, pageOf } from './lists';
import { syncEndpoint } from './sync';
import { created, creating, deleting, updating } from './writes';

export const dictionaryForm = z.object({
  name: requiredText(50),
  nameEn: optional(text(50)),
  dictCode: code(50),
  status,
  remark: remark(255),
});
export type DictionaryForm = z.output<typeof dictionaryForm>;

const dictionary = z.extend(dictionaryForm, { id: z.string(), createTime: instant, updateTime: instant });
export type Dictionary = z.output<typeof dictionary>;

/** Unsorted, the newest come first. `keywords` searches both names and the code. */
const dictionaryQuery = z.object({
  ...listQuery(['name', 'nameEn', 'dictCode', 'status', 'createTime', 'updateTime']),
  status: z.optional(flag),
});
export type DictionaryQuery = z.output<typeof dictionaryQuery>;

export const dictionaryApi = {
  page: {
    method: 'GET',
    path: '/dicts/page',
    access: 'sys:dict:query',
    query: dictionaryQuery,
    result: pageOf(dictionary),
  },
  sync: syncEndpoint('dictionaries', 'sys:dict:query', dictionary),
  /** The enabled dictionaries, by code. */
  options: { method: 'GET', path: '/dicts', access: 'signed-in', result: z.array(option) },
  form: {
    method: 'GET',
    path: '/dicts/:id/form',
    access: 'sys:dict:edit',
    params: idParams,
    result: z.extend(dictionaryForm, { id: z.string() }),
  },
  create: {
    method: 'POST',
    path: '/dicts',
    access: 'sys:dict:add',
    body: creating(dictionaryForm),
    result: created,
  },
  update: {
    method: 'PUT',
    path: '/dicts/:id',
    access: 'sys:dict:edit',
    params: idParams,
    body: updating(dictionaryForm),
    result: nothing,
  },
  /** Their items go too. */
  remove: {
    method: 'DELETE',
    path: '/dicts/:ids',
    access: 'sys:dict:delete',
    params: z.object({ ids: idList }),
    body: deleting,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
