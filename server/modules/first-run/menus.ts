import { menuTypes } from '#contract/menus';
import { rootId } from '#contract/tree';
import type { Tx } from '../../db/transaction';
import { formButtons, insertPage, insertRow, type MenuPage, named } from '../menus/pages';

const chatPage: MenuPage = {
  ...named('聊天室', 'Chat room'),
  routeName: 'Chat',
  routePath: '/chat',
  component: 'chat/index',
  icon: 'message',
  perm: 'sys:chat:join',
  buttons: { 'sys:chat:moderate': named('删除他人消息', 'Delete anyone’s message') },
};

const systemPages: MenuPage[] = [
  {
    ...named('用户管理', 'Users'),
    routeName: 'User',
    routePath: 'user',
    icon: 'users',
    perm: 'sys:user:query',
    buttons: {
      ...formButtons('sys:user'),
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
      ...formButtons('sys:role'),
      'sys:role:assign': named('分配权限', 'Grant permissions'),
    },
  },
  {
    ...named('菜单管理', 'Menus'),
    routeName: 'SysMenu',
    routePath: 'menu',
    icon: 'list-tree',
    perm: 'sys:menu:query',
    buttons: formButtons('sys:menu'),
  },
  {
    ...named('部门管理', 'Departments'),
    routeName: 'Dept',
    routePath: 'dept',
    icon: 'network',
    perm: 'sys:dept:query',
    buttons: formButtons('sys:dept'),
  },
  {
    ...named('字典管理', 'Dictionaries'),
    routeName: 'Dict',
    routePath: 'dict',
    icon: 'book-open',
    perm: 'sys:dict:query',
    buttons: formButtons('sys:dict'),
  },
  {
    ...named('字典项', 'Dictionary items'),
    routeName: 'DictItem',
    routePath: 'dict-item',
    component: 'system/dict/dict-item',
    visible: 0,
    perm: 'sys:dict-item:query',
    buttons: formButtons('sys:dict-item'),
  },
  {
    ...named('通知公告', 'Notices'),
    routeName: 'Notice',
    routePath: 'notice',
    icon: 'megaphone',
    perm: 'sys:notice:query',
    buttons: {
      ...formButtons('sys:notice'),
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
      'sys:config:add': named('新增', 'Add'),
      'sys:config:update': named('编辑', 'Edit'),
      'sys:config:delete': named('删除', 'Delete'),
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
  const chat = await insertPage(tx, chatPage, rootId, 0);
  const system = {
    ...named('系统管理', 'System'),
    routePath: '/system',
    redirect: '/system/user',
    icon: 'settings',
  };
  const systemId = await insertRow(tx, { ...system, type: menuTypes.directory, parentId: rootId }, 1);
  const all = [...chat, systemId];
  for (const [place, page] of systemPages.entries())
    all.push(...(await insertPage(tx, page, systemId, place)));
  return { all, forStaff: [chat[0]] };
}
