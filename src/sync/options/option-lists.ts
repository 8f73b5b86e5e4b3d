import { departmentApi } from '#contract/departments';
import type { Permission, Rights } from '#contract/permissions';
import type { OptionList } from '#contract/sync';
import { userApi } from '#contract/users';
import { defineMessages } from '@/i18n/messages';
import { can } from '@/session/can';

// Anyone may pick a person or a department within their scope, without the right to list them. For such a user the
// device keeps a list of options. Whoever has that right keeps the full list, which has the same records and more.

const lists = {
  people: { options: 'people', full: 'users', perm: userApi.page.access },
  departments: { options: 'department-options', full: 'departments', perm: departmentApi.tree.access },
} as const;

type Pickable = keyof typeof lists;

/** What the fields of record types offer. These go by the field's choice, not by data scope. */
type NameList = 'people-names' | 'department-names';

const followers: Partial<Record<string, NameList[]>> = {
  people: ['people-names'],
  'department-options': ['department-names'],
};

/** The lists that change whenever this one does. */
export const followersOf = (resource: string) => followers[resource] ?? [];

export interface Picking {
  /** What its form lets the user choose among, or its cells name. The device then keeps those lists too. */
  picksFrom?: readonly (Pickable | NameList)[];
  /** If `picksFrom` serves only the form: the permissions of which a user needs one to open that. */
  formPerms?: readonly Permission[];
}

/** The list on the device in which this user finds them. */
export const listOf = (what: Pickable, holds = can) =>
  lists[what][holds(lists[what].perm) ? 'full' : 'options'];

/** The lists of options that the device must keep besides these collections, for the sake of their forms. */
export function optionListsFor(sources: readonly Picking[], rights?: Rights): OptionList[] {
  const picked = sources.flatMap(({ picksFrom = [], formPerms }) =>
    !formPerms || formPerms.some((perm) => can(perm, rights)) ? picksFrom : [],
  );
  // A person is shown with their department, so departments come along with either.
  const needed = new Set(picked.length > 0 ? (['departments', ...picked] as const) : []);
  return [...needed].flatMap((what) => {
    if (what !== 'people' && what !== 'departments') return what;
    return can(lists[what].perm, rights) ? [] : lists[what].options;
  });
}

/** What the sync panel calls each. */
export const optionListNames = [
  {
    resource: 'people',
    messages: defineMessages('people-options', { plural: ['People to choose from', '可选人员'] }),
  },
  {
    resource: 'department-options',
    messages: defineMessages('department-options', { plural: ['Departments to choose from', '可选部门'] }),
  },
  {
    resource: 'people-names',
    messages: defineMessages('people-names', { plural: ['People in records', '记录中的人员'] }),
  },
  {
    resource: 'department-names',
    messages: defineMessages('department-names', { plural: ['Departments in records', '记录中的部门'] }),
  },
] as const;
