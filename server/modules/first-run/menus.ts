import { v7 as uuid } from 'uuid';
import { type MenuForm, menuForm, menuTypes } from '#contract/menus';
import type { Permission } from '#contract/permissions';
import { rootId } from '#contract/tree';
import type { Tx } from '../../db/transaction';
import { insertMenu } from '../menus/store';

type Named = Pick<MenuForm, 'name' | 'nameEn'>;

const named = (name: string, nameEn: string): Named => ({ name, nameEn });
const [add, edit, remove] = [named('新增', 'Add'), named('编辑', 'Edit'), named('删除', 'Delete')];

interface Page extends Named {
  routeName: string;
  routePath: string;
  /** If not `system/{routePath}/index`. */
  component?: string;
  icon?: string;
  visible?: 0;
  /** Holding the page is what lets a role list it. */
  perm: Permission;
  buttons?: Partial<Record<Permission, Named>>;
}

const chatPage: Page = {
  ...named('聊天室', 'Chat room'),
  routeName: 'Chat',
  routePath: '/chat',
  component: 'chat/index',
  icon: 'message',
  perm: 'sys:chat:join',
  buttons: { 'sys:chat:moderate': named('删除他人消息', 'Delete anyone’s message') },
};

const systemPages: Page[] = [
  {
    ...named('用户管理', 'Users'),
    routeName: 'User',
    routePath: 'user',
    icon: 'users',
    perm: 'sys:user:query',
    buttons: {
      'sys:user:add': add,
      'sys:user:edit': edit,
      'sys:user:delete': remove,
      'sys:user:reset-password': named('重置密码', 'Set password'),
      'sys:user:import': named('导入', 'Import'),
      'sys:user:export': named('导出', 'Export'),
    },
  },
  {
    ...named('角色管理', 'Roles'),
    routeName: 'Role',
    routePath: 'role',
    icon: 'shield-check',
    perm: 'sys:role:query',
    buttons: {
      'sys:role:add': add,
      'sys:role:edit': edit,
      'sys:role:delete': remove,
      'sys:role:assign': named('分配权限', 'Grant permissions'),
    },
  },
  {
    ...named('菜单管理', 'Menus'),
    routeName: 'SysMenu',
    routePath: 'menu',
    icon: 'list-tree',
    perm: 'sys:menu:query',
    buttons: { 'sys:menu:add': add, 'sys:menu:edit': edit, 'sys:menu:delete': remove },
  },
  {
    ...named('部门管理', 'Departments'),
    routeName: 'Dept',
    routePath: 'dept',
    icon: 'network',
    perm: 'sys:dept:query',
    buttons: { 'sys:dept:add': add, 'sys:dept:edit': edit, 'sys:dept:delete': remove },
  },
  {
    ...named('字典管理', 'Dictionaries'),
    routeName: 'Dict',
    routePath: 'dict',
    icon: 'book-open',
    perm: 'sys:dict:query',
    buttons: { 'sys:dict:add': add, 'sys:dict:edit': edit, 'sys:dict:delete': remove },
  },
  {
    ...named('字典项', 'Dictionary items'),
    routeName: 'DictItem',
    routePath: 'dict-item',
    component: 'system/dict/dict-item',
    visible: 0,
    perm: 'sys:dict-item:query',
    buttons: { 'sys:dict-item:add': add, 'sys:dict-item:edit': edit, 'sys:dict-item:delete': remove },
  },
  {
    ...named('通知公告', 'Notices'),
    routeName: 'Notice',
    routePath: 'notice',
    icon: 'megaphone',
    perm: 'sys:notice:query',
    buttons: {
      'sys:notice:add': add,
      'sys:notice:edit': edit,
      'sys:notice:delete': remove,
      'sys:notice:publish': named('发布', 'Publish'),
      'sys:notice:revoke': named('撤回', 'Revoke'),
    },
  },
  {
    ...named('系统配置', 'Config'),
    routeName: 'Config',
    routePath: 'config',
    icon: 'sliders',
    perm: 'sys:config:query',
    buttons: {
      'sys:config:add': add,
      'sys:config:update': edit,
      'sys:config:delete': remove,
      'sys:config:refresh': named('立即清理', 'Clean up now'),
    },
  },
  {
    ...named('系统日志', 'Logs'),
    routeName: 'Log',
    routePath: 'log',
    icon: 'scroll-text',
    perm: 'sys:log:query',
  },
  {
    ...named('登录会话', 'Sessions'),
    routeName: 'Session',
    routePath: 'session',
    icon: 'monitor',
    perm: 'sys:session:query',
    buttons: { 'sys:session:delete': named('结束会话', 'End a session') },
  },
];

/** Returns the ids of all the rows, and of those that are for all staff. */
export async function insertFirstMenus(tx: Tx) {
  const ids: string[] = [];
  async function insert(fields: Partial<MenuForm>, place: number) {
    const id = uuid();
    await insertMenu(tx, id, menuForm.parse({ ...fields, sort: place + 1 }));
    ids.push(id);
    return id;
  }

  async function insertPage({ buttons = {}, ...page }: Page, parentId: string, place: number) {
    const id = await insert({ component: `system/${page.routePath}/index`, ...page, parentId }, place);
    for (const [at, [perm, names]] of Object.entries(buttons).entries()) {
      await insert({ ...names, perm, type: menuTypes.button, parentId: id }, at);
    }
    return id;
  }

  const chatId = await insertPage(chatPage, rootId, 0);
  const system = {
    ...named('系统管理', 'System'),
    routePath: '/system',
    redirect: '/system/user',
    icon: 'settings',
  };
  const systemId = await insert({ ...system, type: menuTypes.directory, parentId: rootId }, 1);
  for (const [place, page] of systemPages.entries()) await insertPage(page, systemId, place);
  return { all: ids, forStaff: [chatId] };
}
