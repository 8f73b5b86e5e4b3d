import { no, yes } from '#contract/fields/boolean';
import type { ChoiceOption } from '#contract/fields/choice';
import { sortField } from '#contract/fields/common';
import type { Field } from '#contract/fields/kinds';
import { menuTypes } from '#contract/menus';
import { targets } from '#contract/notices';
import { recordKinds } from '#contract/records/registry';

// What the log holds that no list's description names, described here so that it is worded in the same way.

const text = (id: string, en: string, zh: string): Field => ({ id, kind: 'text', label: { en, zh } });

const choice = (id: string, en: string, zh: string, options: ChoiceOption[]): Field => ({
  id,
  kind: 'choice',
  label: { en, zh },
  options,
});

const option = (value: number | string, en: string, zh: string) => ({ value, label: { en, zh } });

const yesOrNo = [
  { value: 1, label: yes },
  { value: 0, label: no },
];

/** The menus that a role holds. An entry has only those that it gained, as `after`, and lost, as `before`. */
export const grantField = text('menuIds', 'Permissions', '权限');

/** A list of keys with their values. */
export const menuParamsField = text('params', 'Parameters', '路由参数');

/** Those of the entry that sums up an import, of whichever list. */
export const importFields = [
  text('file', 'File', '文件'),
  text('added', 'Added', '新增'),
  text('updated', 'Updated', '更新'),
  text('unchanged', 'Unchanged', '无变化'),
  text('invalidCount', 'Bad rows', '有误的行'),
];

const undescribed: Partial<Record<string, Field[]>> = {
  sessions: [text('username', 'Username', '用户名'), text('address', 'IP address', 'IP 地址')],
  devices: [
    text('name', 'Name', '名称'),
    text('username', 'Username', '用户名'),
    choice('isShared', 'Shared', '共用', yesOrNo),
    choice('state', 'State', '状态', [
      option('active', 'In use', '使用中'),
      option('retiring', 'Retiring', '退役中'),
      option('retired', 'Retired', '已退役'),
      option('lost', 'Lost', '已丢失'),
    ]),
  ],
  'api-keys': [
    text('name', 'Name', '名称'),
    { id: 'roleId', kind: 'link', to: 'roles', label: { en: 'Role', zh: '角色' } },
    { id: 'makerId', kind: 'user', label: { en: 'Made by', zh: '创建人' } },
    { id: 'expiresAt', kind: 'dateTime', label: { en: 'Expires', zh: '到期时间' } },
  ],
  config: [
    text('name', 'Name', '名称'),
    text('nameEn', 'English name', '英文名称'),
    text('color', 'Colour', '颜色'),
    text('logo', 'Logo', '标志'),
  ],
  roles: [grantField],
  menus: [
    text('name', 'Name', '名称'),
    text('nameEn', 'English name', '英文名称'),
    { id: 'parentId', kind: 'link', to: 'menus', label: { en: 'Parent', zh: '上级' } },
    choice('type', 'Type', '类型', [
      option(menuTypes.page, 'Page', '页面'),
      option(menuTypes.directory, 'Directory', '目录'),
      option(menuTypes.link, 'Link', '外链'),
      option(menuTypes.button, 'Button', '按钮'),
    ]),
    text('routeName', 'Route name', '路由名称'),
    text('routePath', 'Path', '路径'),
    text('component', 'View', '页面视图'),
    text('perm', 'Permission', '权限标识'),
    text('icon', 'Icon', '图标'),
    text('redirect', 'Opens', '默认打开'),
    menuParamsField,
    sortField,
    choice('visible', 'Shown in the menu', '在菜单中显示', yesOrNo),
    choice('keepAlive', 'Kept alive', '保持页面状态', yesOrNo),
    choice('alwaysShow', 'Always a group', '始终显示为分组', yesOrNo),
  ],
  notices: [
    text('title', 'Title', '标题'),
    text('content', 'Text', '正文'),
    { id: 'type', kind: 'choice', dictionary: 'notice_type', label: { en: 'Type', zh: '类型' } },
    { id: 'level', kind: 'choice', dictionary: 'notice_level', label: { en: 'Level', zh: '级别' } },
    choice('targetType', 'To', '通知对象', [
      option(targets.everyone, 'Everyone', '全体'),
      option(targets.chosen, 'Departments, roles or users', '部门、角色或用户'),
    ]),
    { id: 'targetUserIds', kind: 'user', multiple: true, label: { en: 'Chosen users', zh: '指定用户' } },
    { id: 'targetDeptIds', kind: 'department', multiple: true, label: { en: 'Departments', zh: '部门' } },
    { id: 'targetRoleIds', kind: 'link', to: 'roles', multiple: true, label: { en: 'Roles', zh: '角色' } },
    choice('requiresAck', 'Requires acknowledgement', '需要确认', yesOrNo),
    text('recipients', 'Recipients', '接收人数'),
  ],
  'my-notices': [choice('isCounted', 'Counted', '已计入', yesOrNo)],
  chat: [text('senderName', 'Sender', '发送人')],
  'record-types': [
    text('version', 'Version', '版本'),
    text('name', 'Name', '名称'),
    text('nameEn', 'English name', '英文名称'),
    text('fields', 'Fields', '字段'),
    text('steps', 'Steps', '步骤'),
  ],
  images: [text('name', 'Name', '名称')],
};

/** What is said about a record of any type. No field's id has a dot. */
const remarks = [text('comment.text', 'Comment', '评论'), text('step.reason', 'Reason', '原因')];

/** The field of a log entry's change. One that is no longer described goes by its id. */
export function loggedField(resource: string, id: string) {
  const { fields = [], derived = [], archived = [] } = recordKinds.get(resource) ?? {};
  const known = [...fields, ...derived, ...archived, ...remarks, ...(undescribed[resource] ?? [])];
  return known.find((field) => field.id === id) ?? text(id, id, id);
}

/** The filters of exports that are no field of their list. */
const otherFilters: Partial<Record<string, Field[]>> = {
  'dictionary-items': [text('code', 'Dictionary', '字典')],
  notices: [
    choice('isRead', 'Opened', '已读', yesOrNo),
    choice('isAcknowledged', 'Acknowledged', '已确认', yesOrNo),
    { id: 'deptId', kind: 'department', label: { en: 'Department', zh: '部门' } },
  ],
  logs: [
    text('operator', 'Operator', '操作人'),
    text('module', 'Module', '模块'),
    choice('outcome', 'Outcome', '结果', [
      option('success', 'Done', '成功'),
      option('failure', 'Refused', '被拒绝'),
    ]),
    text('recordId', 'Record ID', '记录 ID'),
    { id: 'createTime', kind: 'dateTime', label: { en: 'Time', zh: '时间' } },
  ],
};

const commonFilters = [text('keywords', 'Search', '搜索'), text('without', 'Left empty', '未填写')];

/** The field by which an export was narrowed. */
export const filterField = (resource: string, id: string) =>
  [...commonFilters, ...(otherFilters[resource] ?? [])].find((field) => field.id === id) ??
  loggedField(resource, id);
