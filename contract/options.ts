import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { syncEndpoint } from './sync';
import { readings } from './text/pinyin';

/** An active user, with the username and department that tell namesakes apart. */
const person = z.object({
  id: z.string(),
  nickname: z.string(),
  username: z.string(),
  deptId: z.nullable(z.string()),
  deptName: z.nullable(z.string()),
  pinyin: readings,
});
export type Person = z.output<typeof person>;

/** An enabled department. One whose parent is not among the rows stands at the top. Siblings go by `sort`, then id. */
const departmentOption = z.object({
  id: z.string(),
  parentId: z.string(),
  name: z.string(),
  sort: z.number(),
  pinyin: readings,
});

/** What `/user/options` and `/dept/options` list, for a device that keeps a copy and fetches only the changes. */
export const optionApi = {
  people: syncEndpoint('people', 'signed-in', person),
  departments: syncEndpoint('department-options', 'signed-in', departmentOption),
} as const satisfies Record<string, Endpoint>;
