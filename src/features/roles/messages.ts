import { extendMessages } from '@/i18n/messages';
import { collectionMessages } from './collection-messages';

export const messages = extendMessages(collectionMessages, {
  subtitle: ['What each group of people may see and do.', '每类人员可以查看和操作的范围。'],
  search: ['Name or code', '名称或编码'],
  translated: [
    'This built-in name is shown as “{{shownAs}}”. Any other is shown as typed, in both languages.',
    '这是内置名称，中文界面显示为“{{shownAs}}”。改名后，中英文界面均显示所填名称。',
  ],
  widerThanYours: ['Its data scope is wider than yours', '其数据权限超出了你的范围'],
  stronger: ['It has rights that you do not', '该角色拥有你不具备的权限'],
  outOfReach: ['It is held by someone whom you may not change', '其持有者中有你无权修改的人'],
  yours: ['You hold this role', '这是你自己拥有的角色'],
  holders: ['Holders', '人数'],
  holderCount: [['1 holder', '{{count}} holders'], '{{count}} 人'],
  noPermissionsYet: [
    'A new role may do nothing until you choose its permissions, from the menu in its row.',
    '新角色没有任何权限，可在该角色所在行的菜单中分配。',
  ],
  rootIsFixed: ['This role may do everything, and cannot be changed', '该角色拥有全部权限，不能修改'],
  notOnServer: ['Once the server has this role', '该角色同步到服务器后可用'],

  copy: ['Copy', '复制'],
  copyRole: ['Copy role', '复制角色'],
  copyName: ['{{name}} (copy)', '{{name}}（副本）'],
  sameAs: ['The same as {{name}}', '与“{{name}}”相同'],
  deletedRole: ['a deleted role', '已删除的角色'],
  noneYet: ['None yet', '暂不分配'],
  copyHint: [
    'Copied once, when the server gets this role. Nobody holds the copy until you give it to them.',
    '权限在服务器收到该角色时复制一次，此后互不影响。新角色需另行授予用户。',
  ],
  rootIsNotCopied: ['This role may do everything, and cannot be copied', '该角色拥有全部权限，不能复制'],

  permissions: ['Permissions', '分配权限'],
  permissionsOf: ['Permissions of {{name}}', '{{name}} 的权限'],
  permissionsHint: ['For a role that only reads, tick View and nothing else.', '只读角色仅需勾选“查看”。'],
  findPermission: ['Find a page or an action', '查找页面或操作'],
  view: ['View', '查看'],
  everythingIn: ['Everything in {{name}}', '{{name}}的全部权限'],
  alsoNeeds: [
    'It lists nothing without the permission {{perm}}.',
    '没有权限 {{perm}} 时，该页面无法显示记录。',
  ],
  notYours: ['You do not hold this permission', '你不具备该权限'],
  granted: ['The permissions are saved, and in force at once', '权限已保存并立即生效'],
});
