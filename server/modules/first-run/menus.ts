import type { Insertable } from 'kysely';
import { v7 as uuid } from 'uuid';
import type { Permission } from '#contract/permissions';
import { rootId } from '#contract/tree';
import { menuTypes, type Tables } from '../../db/schema';
import { createdAt } from '../../db/times';

type Menu = Insertable<Tables['menus']>;
type Named = Pick<Menu, 'name' | 'nameEn'>;

const add = { name: '新增', nameEn: 'Add' };
const edit = { name: '编辑', nameEn: 'Edit' };
const remove = { name: '删除', nameEn: 'Delete' };

type Page = Named &
  Pick<Menu, 'routeName' | 'routePath' | 'component' | 'icon' | 'visible'> & {
    /** Holding the page is what lets a role list it. */
    perm: Permission;
    buttons: Partial<Record<Permission, Named>>;
  };

const systemPages: Page[] = [
  {
    name: '用户管理',
    nameEn: 'Users',
    routeName: 'User',
    routePath: 'user',
    component: 'system/user/index',
    icon: 'users',
    perm: 'sys:user:query',
    buttons: {
      'sys:user:add': add,
      'sys:user:edit': edit,
      'sys:user:delete': remove,
      'sys:user:reset-password': { name: '重置密码', nameEn: 'Set password' },
    },
  },
  {
    name: '部门管理',
    nameEn: 'Departments',
    routeName: 'Dept',
    routePath: 'dept',
    component: 'system/dept/index',
    icon: 'network',
    perm: 'sys:dept:query',
    buttons: { 'sys:dept:add': add, 'sys:dept:edit': edit, 'sys:dept:delete': remove },
  },
  {
    name: '字典管理',
    nameEn: 'Dictionaries',
    routeName: 'Dict',
    routePath: 'dict',
    component: 'system/dict/index',
    icon: 'book-open',
    perm: 'sys:dict:query',
    buttons: { 'sys:dict:add': add, 'sys:dict:edit': edit, 'sys:dict:delete': remove },
  },
  {
    name: '字典项',
    nameEn: 'Dictionary items',
    routeName: 'DictItem',
    routePath: 'dict-item',
    component: 'system/dict/dict-item',
    visible: 0,
    perm: 'sys:dict-item:query',
    buttons: { 'sys:dict-item:add': add, 'sys:dict-item:edit': edit, 'sys:dict-item:delete': remove },
  },
];

export function firstMenus(now: number): Menu[] {
  const row = (type: Menu['type'], parentId: string, place: number) => ({
    id: uuid(),
    type,
    parentId,
    sort: place + 1,
    ...createdAt(now),
  });

  const system = {
    ...row(menuTypes.directory, rootId, 0),
    name: '系统管理',
    nameEn: 'System',
    routePath: '/system',
    redirect: '/system/user',
    icon: 'settings',
  };
  const pagesWithButtons = systemPages.flatMap(({ buttons, ...fields }, place): Menu[] => {
    const page = { ...row(menuTypes.page, system.id, place), ...fields };
    return [
      page,
      ...Object.entries(buttons).map(([perm, names], at) => ({
        ...row(menuTypes.button, page.id, at),
        ...names,
        perm,
      })),
    ];
  });
  return [system, ...pagesWithButtons];
}
