import type { Wording } from '#contract/language';
import type { LogModule } from '#contract/logs';
import { ownModules } from '#contract/own-modules';

// The log is worded when it is read, so that each reader gets their own language.

const w = (en: string, zh: string): Wording => ({ en, zh });

const nouns: Record<LogModule, Wording> = {
  sessions: w('session', '会话'),
  users: w('user', '用户'),
  roles: w('role', '角色'),
  menus: w('menu', '菜单'),
  departments: w('department', '部门'),
  dictionaries: w('dictionary', '字典'),
  'dictionary-items': w('dictionary item', '字典项'),
  notices: w('notice', '通知'),
  'my-notices': w('notice', '通知'),
  chat: w('chat message', '聊天消息'),
  images: w('image', '图片'),
  config: w('setting', '配置'),
  ...Object.fromEntries(ownModules.map(({ resource, noun }) => [resource, noun])),
};

export const nounOf = (module: string) => nouns[module as LogModule] ?? w('record', '记录');

/** By method and path, or by method alone for the plain writes. `{what}` is the kind of record and its name. */
export const actions: Partial<Record<string, Wording>> = {
  POST: w('Add {what}', '新增{what}'),
  PUT: w('Edit {what}', '编辑{what}'),
  PATCH: w('Edit {what}', '编辑{what}'),
  DELETE: w('Delete {what}', '删除{what}'),
  'POST /auth/login': w('Sign in', '登录'),
  'DELETE /auth/logout': w('Sign out', '退出登录'),
  'POST /auth/refresh-token': w('Renew a session', '续期会话'),
  'PUT /user/password': w('Change own password', '修改本人密码'),
  'PUT /user/:id/password/reset': w('Set the password of {what}', '重置{what}的密码'),
  'outpost reset-password': w('Reset {what} on the command line', '在命令行重置{what}'),
  'POST /auth/password/forgot': w('Ask for a code to set a password', '申请用于设置密码的验证码'),
  'POST /auth/password/reset': w('Set a password by email code', '通过邮箱验证码设置密码'),
  'POST /requests/withdraw': w('Check on a request that got no answer', '核实未收到响应的请求'),
  'PUT /user/profile': w('Edit own profile', '编辑本人资料'),
  'GET /user/send-verification-code': w('Send a verification code', '发送验证码'),
  'PUT /user/mobile': w('Change own mobile', '修改本人手机号'),
  'PUT /user/email': w('Change own email', '修改本人邮箱'),
  'POST /user/totp': w('Start setting up two-factor sign-in', '开始设置两步验证'),
  'PUT /user/totp': w('Turn on two-factor sign-in', '开启两步验证'),
  'POST /user/totp/recovery-codes': w('Replace own recovery codes', '更换本人恢复码'),
  'DELETE /user/totp': w('Turn off two-factor sign-in', '关闭两步验证'),
  'DELETE /user/:id/totp': w('Turn off two-factor sign-in for {what}', '关闭{what}的两步验证'),
  'DELETE /sessions/:id': w('End a session', '结束会话'),
  'POST /user/import': w('Import {what}', '导入{what}'),
  'PUT /roles/:id/menus': w('Change the permissions of {what}', '修改{what}的权限'),
  'PUT /notices/:id/publish': w('Publish {what}', '发布{what}'),
  'PUT /notices/:id/revoke': w('Revoke {what}', '撤回{what}'),
  'GET /notices/:id/detail': w('Read {what}', '阅读{what}'),
  'PUT /notices/:ids/read': w('Read {what}', '阅读{what}'),
  'PUT /notices/read-all': w('Mark every notice read', '将全部通知标为已读'),
  'POST /chat/messages': w('Send a chat message', '发送聊天消息'),
  'DELETE /chat/messages/:id': w('Delete a chat message', '删除聊天消息'),
  'POST /files': w('Upload {what}', '上传{what}'),
  'PUT /config/refresh': w('Remove expired sessions and log entries', '清理过期的会话和日志'),
  'PUT /config/clock': w('Confirm the server’s clock', '确认服务器时钟'),
};

/**
 * Better words than those of its action, for an entry whose stored changes contain `mark`.
 * `{name}` is the record's name alone.
 */
export const particulars = [
  {
    action: 'PUT /roles/:id/menus',
    mark: '"before":[]',
    wording: w('Grant permissions to {what}', '为{what}授予权限'),
  },
  {
    action: 'PUT /roles/:id/menus',
    mark: '"after":[]',
    wording: w('Remove permissions from {what}', '收回{what}的权限'),
  },
  {
    action: 'DELETE /sessions/:id',
    mark: '"username"',
    wording: w('End a session of {name}', '结束“{name}”的会话'),
  },
  {
    action: 'DELETE /chat/messages/:id',
    mark: '"senderName"',
    wording: w('Delete a chat message by {name}', '删除“{name}”的聊天消息'),
  },
];

/** For the entry that sums a request up, and names no record. */
export const summaries: Partial<Record<string, Wording>> = {
  'POST /user/import': w('Import a file of users', '导入用户文件'),
  'POST /user/import?dryRun=true': w('Preview a file of users', '预览用户文件'),
};

export const fieldLabels: Partial<Record<string, Wording>> = {
  name: w('Name', '名称'),
  nameEn: w('English name', '英文名称'),
  code: w('Code', '编码'),
  parentId: w('Parent', '上级'),
  sort: w('Order', '排序'),
  status: w('Status', '状态'),
  remark: w('Remark', '备注'),

  username: w('Username', '用户名'),
  nickname: w('Name', '姓名'),
  deptId: w('Department', '部门'),
  roleIds: w('Roles', '角色'),
  gender: w('Gender', '性别'),
  mobile: w('Mobile', '手机号'),
  email: w('Email', '邮箱'),
  avatar: w('Avatar', '头像'),
  address: w('IP address', 'IP 地址'),

  file: w('File', '文件'),
  added: w('Added', '新增'),
  updated: w('Updated', '更新'),
  unchanged: w('Unchanged', '无变化'),
  invalidCount: w('Bad rows', '有误的行'),

  dataScope: w('Data scope', '数据权限'),

  type: w('Type', '类型'),
  routeName: w('Route name', '路由名称'),
  routePath: w('Path', '路径'),
  component: w('View', '页面视图'),
  perm: w('Permission', '权限标识'),
  icon: w('Icon', '图标'),
  redirect: w('Opens', '默认打开'),
  params: w('Parameters', '路由参数'),
  visible: w('Shown in the menu', '在菜单中显示'),
  keepAlive: w('Kept alive', '保持页面状态'),
  alwaysShow: w('Always a group', '始终显示为分组'),

  dictCode: w('Code', '编码'),
  label: w('Label', '标签'),
  labelEn: w('English label', '英文标签'),
  value: w('Value', '值'),
  tagType: w('Colour', '颜色'),

  title: w('Title', '标题'),
  content: w('Text', '正文'),
  level: w('Level', '级别'),
  targetType: w('To', '通知对象'),
  targetUserIds: w('Chosen users', '指定用户'),
  recipients: w('Recipients', '接收人数'),

  senderName: w('Sender', '发送人'),

  configName: w('Name', '名称'),
  configKey: w('Key', '配置键'),
  configValue: w('Value', '配置值'),
};

const yesOrNo = { 0: w('No', '否'), 1: w('Yes', '是') };

/** The fields whose values are codes. */
export const codedValues: Partial<Record<string, Partial<Record<string, Wording>>>> = {
  status: { 0: w('Disabled', '停用'), 1: w('Active', '启用') },
  dataScope: {
    1: w('Everything', '全部数据'),
    2: w('Own department and below', '本部门及下级'),
    3: w('Own department', '本部门'),
    4: w('Own records', '本人数据'),
  },
  type: { 1: w('Page', '页面'), 2: w('Directory', '目录'), 3: w('Link', '外链'), 4: w('Button', '按钮') },
  tagType: {
    primary: w('Blue', '蓝色'),
    success: w('Green', '绿色'),
    info: w('Grey', '灰色'),
    warning: w('Amber', '橙色'),
    danger: w('Red', '红色'),
  },
  targetType: { 1: w('Everyone', '全体'), 2: w('Chosen users', '指定用户') },
  visible: yesOrNo,
  keepAlive: yesOrNo,
  alwaysShow: yesOrNo,
};

export const topLevel = w('None (top level)', '无（顶级）');

/** An entry holds only the permissions that a role lost, as `before`, and those that it gained, as `after`. */
export const grantLabels = {
  before: w('Permissions removed', '收回的权限'),
  after: w('Permissions granted', '授予的权限'),
};
