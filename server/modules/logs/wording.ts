import { sql, type SqlBool } from 'kysely';
import { inSentence, type Wording, wordingOf } from '#contract/language';
import { recordKinds } from '#contract/records/registry';

// The log is worded when it is read, so that each reader gets their own language.

const w = (en: string, zh: string): Wording => ({ en, zh });

export const nounOf = (module: string) => wordingOf(recordKinds.get(module)?.noun ?? w('record', '记录'));

/** Every list's import goes by these two actions, where `%` is the list's path. */
export const importing = 'POST %/import';
const previewing = `${importing}?dryRun=true`;

/** The action of every export that the server writes. */
const exporting = 'GET %/export';
const exportingOnDevice = 'POST /logs/exports';

export const isExport = (action: string) => action === exportingOnDevice || /^GET .*\/export$/.test(action);

/** `isExport` as a condition on the log's entries. */
export const exportEntries = sql<SqlBool>`(audit_log.action = ${exportingOnDevice} or audit_log.action like ${exporting})`;

/** The action by which an entry is worded. */
export const wordedAs = (action: string) =>
  action in actions ? action : action.replace(/^(POST|GET) .+(?=\/(import(\?dryRun=true)?|export)$)/, '$1 %');

/** Puts in the name of the list, for the middle of a sentence. */
export function withList(text: string, module: string, language: keyof Wording) {
  const name = wordingOf(recordKinds.get(module)?.name ?? w('Records', '记录'))[language];
  return text.replace('{list}', () => inSentence(name));
}

/** By method and path, or by method alone for the plain writes. `{what}` is the kind of record and its name. */
export const actions: Partial<Record<string, Wording>> = {
  POST: w('Add {what}', '新增{what}'),
  PUT: w('Edit {what}', '编辑{what}'),
  PATCH: w('Edit {what}', '编辑{what}'),
  DELETE: w('Delete {what}', '删除{what}'),
  'POST /auth/login': w('Sign in', '登录'),
  'POST /auth/sso/finish': w('Sign in by single sign-on', '单点登录'),
  'add newcomer': w('Add {what} at their first single sign-on', '首次单点登录时新增{what}'),
  'end temporary password': w('End the temporary password of {what}', '作废{what}的临时密码'),
  'link identity': w('Link {what} to single sign-on', '为{what}关联单点登录'),
  'DELETE /user/:id/identity': w('Unlink {what} from single sign-on', '解除{what}的单点登录关联'),
  'POST /user/sso/confirm': w('Confirm own identity by single sign-on', '通过单点登录确认本人身份'),
  'DELETE /auth/logout': w('Sign out', '退出登录'),
  'POST /auth/refresh-token': w('Renew a session', '续期会话'),
  'PUT /user/password': w('Change own password', '修改本人密码'),
  'PUT /user/:id/password/reset': w('Set the password of {what}', '重置{what}的密码'),
  'outpost forget-secret': w('Drop the encrypted keys on the command line', '在命令行清除已加密的密钥'),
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
  'POST /api-keys': w('Make {what}', '创建{what}'),
  'DELETE /api-keys/:id': w('Revoke {what}', '撤销{what}'),
  'POST /device/share': w('Share {what}', '将{what}设为共用'),
  'POST /device/unshare': w('Stop sharing {what}', '停止共用{what}'),
  'POST /device/enrol': w('Enrol on {what}', '在{what}上登记'),
  'DELETE /devices/:id/people/:userId': w('Remove a person from {what}', '从{what}移除人员'),
  'PUT /devices/:id/retirement': w('Retire {what}', '退役{what}'),
  'DELETE /devices/:id/retirement': w('Keep {what} in use', '恢复使用{what}'),
  'PUT /devices/:id/loss': w('Mark {what} as lost', '将{what}标记为丢失'),
  'DELETE /devices/:id/loss': w('Mark {what} as found', '将{what}标记为已找回'),
  [importing]: w('Import {what}', '导入{what}'),
  'PUT /roles/:id/menus': w('Change the permissions of {what}', '修改{what}的权限'),
  'PUT /notices/:id/publish': w('Publish {what}', '发布{what}'),
  'PUT /notices/:id/revoke': w('Revoke {what}', '撤回{what}'),
  'POST /notices/:id/remind': w('Send a reminder of {what}', '发送{what}的提醒'),
  'GET /notices/:id/readers/export': w('Export the readers of {what}', '导出{what}的阅读情况'),
  'PUT /notices/:id/acknowledge': w('Acknowledge {what}', '确认{what}'),
  'GET /notices/:id/detail': w('Read {what}', '阅读{what}'),
  'PUT /notices/:ids/read': w('Read {what}', '阅读{what}'),
  'PUT /notices/read-all': w('Mark every notice read', '将全部通知标为已读'),
  'POST /chat/messages': w('Send a chat message', '发送聊天消息'),
  'DELETE /chat/messages/:id': w('Delete a chat message', '删除聊天消息'),
  'PUT /records/:key/:id/assignee': w('Assign {what}', '指派{what}'),
  'POST /records/:key/:id/steps/:step': w('Change the state of {what}', '流转{what}'),
  'POST /records/:key/:id/comments': w('Comment on {what}', '评论{what}'),
  'DELETE /record-types/:key': w('Archive {what}', '归档{what}'),
  'PUT /bin/:id/restore': w('Restore {what}', '恢复{what}'),
  'POST /files': w('Upload {what}', '上传{what}'),
  'PUT /brand': w('Change the name, logo or colour', '修改名称、标志或颜色'),
  'PUT /config/refresh': w('Remove expired sessions and log entries', '清理过期的会话和日志'),
  'PUT /config/clock': w('Confirm the server’s clock', '确认服务器时钟'),
};

/**
 * Better words than those of its action, for an entry whose stored changes contain `mark`.
 * `{name}` is the record's name alone.
 */
export const particulars = [
  {
    action: 'PUT /notices/:id/acknowledge',
    mark: '"isCounted"',
    wording: w('Acknowledge {what}, which no longer asked for it', '确认{what}（已无需确认，未计入）'),
  },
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
  [importing]: w('Import a file of {list}', '导入{list}文件'),
  [exporting]: w('Export {list}', '导出{list}'),
  [exportingOnDevice]: w('Export {list} on a device', '在设备上导出{list}'),
  [previewing]: w('Preview a file of {list}', '预览{list}文件'),
};
