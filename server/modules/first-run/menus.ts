import { menuTypes } from '#contract/menus';
import { rootId } from '#contract/tree';
import type { Tx } from '../../db/transaction';
import { formButtons, insertPage, insertRow, type MenuPage, named, onView } from '../menus/pages';

const chatPage: MenuPage = {
  ...named('聊天室', 'Chat room'),
  ...onView('chat/index'),
  routePath: '/chat',
  icon: 'message',
  buttons: { 'sys:chat:moderate': named('删除他人消息', 'Delete anyone’s message') },
};

const systemPages: MenuPage[] = [
  {
    ...named('用户管理', 'Users'),
    ...onView('system/user/index'),
    routePath: 'user',
    icon: 'users',
    buttons: {
      ...formButtons('sys:user'),
      'sys:user:reset-password': named('重置密码', 'Set password'),
      'sys:user:import': named('导入', 'Import'),
      'sys:user:export': named('导出', 'Export'),
    },
  },
  {
    ...named('角色管理', 'Roles'),
    ...onView('system/role/index'),
    routePath: 'role',
    icon: 'shield-check',
    buttons: {
      ...formButtons('sys:role'),
      'sys:role:assign': named('分配权限', 'Grant permissions'),
    },
  },
  {
    ...named('菜单管理', 'Menus'),
    ...onView('system/menu/index'),
    routePath: 'menu',
    icon: 'list-tree',
    buttons: formButtons('sys:menu'),
  },
  {
    ...named('部门管理', 'Departments'),
    ...onView('system/dept/index'),
    routePath: 'dept',
    icon: 'network',
    buttons: formButtons('sys:dept'),
  },
  {
    ...named('字典管理', 'Dictionaries'),
    ...onView('system/dict/index'),
    routePath: 'dict',
    icon: 'book-open',
    buttons: formButtons('sys:dict'),
  },
  {
    ...named('字典项', 'Dictionary items'),
    ...onView('system/dict/dict-item'),
    routePath: 'dict-item',
    visible: 0,
    buttons: formButtons('sys:dict-item'),
  },
  {
    ...named('通知公告', 'Notices'),
    ...onView('system/notice/index'),
    routePath: 'notice',
    icon: 'megaphone',
    buttons: {
      ...formButtons('sys:notice'),
      'sys:notice:publish': named('发布', 'Publish'),
      'sys:notice:revoke': named('撤回', 'Revoke'),
    },
  },
  {
    ...named('系统配置', 'Config'),
    ...onView('system/config/index'),
    routePath: 'config',
    icon: 'sliders',
    buttons: {
      'sys:config:add': named('新增', 'Add'),
      'sys:config:update': named('编辑', 'Edit'),
      'sys:config:delete': named('删除', 'Delete'),
      'sys:config:refresh': named('立即清理', 'Clean up now'),
    },
  },
  {
    ...named('系统日志', 'Logs'),
    ...onView('system/log/index'),
    routePath: 'log',
    icon: 'scroll-text',
  },
  {
    ...named('登录会话', 'Sessions'),
    ...onView('system/session/index'),
    routePath: 'session',
    icon: 'monitor',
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
