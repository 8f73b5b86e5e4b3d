import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { code, flag, instant, optional, remark, requiredText, status, text } from './fields';
import { listQuery, option, pageOf } from './lists';
import { syncEndpoint } from './sync';
import { formEndpoints } from './writes';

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
  // Deleting one takes its items along.
  ...formEndpoints('/dicts', 'sys:dict', dictionaryForm),
} as const satisfies Record<string, Endpoint>;
