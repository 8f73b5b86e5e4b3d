import { extendMessages } from '@/i18n/messages';
import { collectionMessages } from './collection-messages';

export const messages = extendMessages(collectionMessages, {
  subtitle: ['The pages, links and actions that roles can be given.', '可以分配给角色的页面、链接和操作。'],
  search: ['Name or permission', '名称或权限标识'],
  addChild: ['Add inside', '新增下级'],
  nameZh: ['Chinese name', '中文名称'],
  routePathHint: [
    "Added to the parent's path, unless it starts with /.",
    '接在上级路径之后；以 / 开头时为完整路径。',
  ],
  address: ['Address', '链接地址'],
  addressHint: ['Opens outside the console.', '在控制台之外打开。'],
  routeNameHint: ['A unique name for the page, such as NightShift.', '页面的唯一名称，如 NightShift。'],
  chooseView: ['Choose what the page shows', '请选择页面显示的内容'],
  pagePermHint: ['Every role that holds this page gets it.', '拥有此页面的所有角色都将获得该权限。'],
  needsPerm: [
    'This view lists nothing without {{perm}}. Enter that here, or grant it through another page.',
    '没有权限 {{perm}} 时，该视图无法显示记录。请在此填写，或通过其他页面授予。',
  ],
  lacksPerm: ['Needs {{perm}}', '需要 {{perm}}'],
  notYours: ['You do not hold the permission {{perm}}', '你不具备权限 {{perm}}'],
  mustStay: ['The page for managing menus must stay', '必须保留菜单管理页面'],
  buttonPermHint: ['Such as sys:user:add.', '如 sys:user:add。'],
  redirectHint: ['A whole path. If empty, its first page.', '填写完整路径；留空则打开其中第一个页面。'],
  defaultIcon: ['Default', '默认'],
  paramsHint: ["Added to the link's query, such as status = 0.", '附加到链接的查询参数，如 status = 0。'],
  paramKey: ['Name of parameter {{number}}', '第 {{number}} 个参数的名称'],
  paramValue: ['Value of parameter {{number}}', '第 {{number}} 个参数的值'],
  addParam: ['Add parameter', '添加参数'],
  removeParam: ['Remove parameter {{number}}', '删除第 {{number}} 个参数'],
  grantIt: [
    'Only super administrators have it until it is granted on the Roles page.',
    '在角色管理中授权之前，只有超级管理员拥有此菜单。',
  ],
  visibleHint: ['A hidden page still opens from a link.', '隐藏的页面仍可通过链接打开。'],
  builtIn: [
    [
      '{{names}} is built in. Ctrl+K and other links lead to it.',
      '{{names}} are built in. Ctrl+K and other links lead to them.',
    ],
    '{{names}}是内置页面，Ctrl+K 和其他链接会指向这里。',
  ],
  builtInLog: [
    '{{name}} is built in. History in every row’s menu, and the recent activity on Home, lead to it.',
    '“{{name}}”是内置页面，各行菜单中的“变更记录”和首页的最近动态会指向它。',
  ],
  builtInItems: [
    '{{name}} is built in. A dictionary’s items can be edited nowhere else.',
    '“{{name}}”是内置页面，字典项只能在这里编辑。',
  ],
  heldBy: [
    ['This role loses it: {{roles}}.', 'These roles lose it: {{roles}}.'],
    '以下角色将失去它：{{roles}}。',
  ],
  lastToGive: [
    'Nothing else gives the following, which only super administrators would keep: {{perms}}',
    '没有其他菜单提供以下权限，删除后只有超级管理员拥有：{{perms}}',
  ],
  hidden: ['Hidden', '隐藏'],
  keepAliveHint: [
    'It stays as it was left while another tab is in front.',
    '切换到其他标签页后，页面保持原样。',
  ],
  alwaysShowHint: [
    'Otherwise a single page inside takes its place.',
    '否则，只有一个下级页面时将直接显示该页面。',
  ],
});
