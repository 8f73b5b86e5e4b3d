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

/** Of the user's own department or one below it, or they themselves. */
const near = { near: z.boolean() };

const personName = z.object({ id: z.string(), nickname: z.string(), pinyin: readings, ...near });
export type PersonName = z.output<typeof personName>;

/** What `/user/options` and `/dept/options` list, for a device that keeps a copy and fetches only the changes. */
export const optionApi = {
  people: syncEndpoint('people', 'signed-in', person),
  departments: syncEndpoint('department-options', 'signed-in', departmentOption),
  /**
   * What the fields of record types offer: those who are near or in the caller's data scope, and everyone if the caller
   * fills in a field that says so. Nothing for someone who has no type.
   */
  peopleNames: syncEndpoint('people-names', 'signed-in', personName),
  departmentNames: syncEndpoint('department-names', 'signed-in', z.extend(departmentOption, near)),
} as const satisfies Record<string, Endpoint>;
