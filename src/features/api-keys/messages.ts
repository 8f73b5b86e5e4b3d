import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('api-keys', {
  subtitle: ['For scripts and other systems, in place of a password.', '供脚本和其他系统使用，无需密码。'],
  search: ['Name or maker', '名称或创建人'],
  emptyTitle: ['No API keys yet', '还没有接口密钥'],
  emptyHint: ['Make one for each script.', '请为每个脚本单独创建一个。'],
  name: ['Name', '名称'],
  role: ['Role', '角色'],
  maker: ['Made by', '创建人'],
  state: ['Status', '状态'],
  createTime: ['Made', '创建时间'],
  expiresAt: ['Expires', '到期时间'],
  lastUsedAt: ['Last used', '最近使用'],
  never: ['Never', '永不过期'],
  unused: ['Not used yet', '尚未使用'],
  active: ['Active', '有效'],
  limited: ['Limited to its maker’s rights', '受限于创建人的权限'],
  expired: ['Expired', '已过期'],
  'role-disabled': ['Role disabled', '角色已停用'],
  'maker-disabled': ['Maker disabled', '创建人已禁用'],

  create: ['Add key', '新增密钥'],
  make: ['Make key', '创建密钥'],
  nameHint: ['The log and records show it as the author.', '日志和记录中会以此名称作为操作人。'],
  chooseRole: ['Choose a role', '请选择角色'],
  roleHint: [
    'The key can do what this role can, and never more than you. Choose the least that will do.',
    '密钥拥有该角色的权限，且不会超出你的权限。请选择够用的最小角色。',
  ],
  lastDay: ['Last day', '有效期至'],
  lastDayHint: ['Leave it empty for a key that lasts until it is revoked.', '留空则一直有效，直到被撤销。'],
  answerLost: [
    'The key “{{name}}” was made, but the answer was lost and it cannot be shown. Revoke it and make another.',
    '密钥“{{name}}”已创建，但响应丢失，无法再显示。请撤销后重新创建。',
  ],

  madeTitle: ['Key for {{name}}', '“{{name}}”的密钥'],
  key: ['API key', '接口密钥'],
  shownOnce: [
    'Copy it now, and keep it as you would a password. It will not be shown again.',
    '请立即复制，并像密码一样妥善保管。此密钥不会再次显示。',
  ],
  usage: ['A script sends it as a Bearer token:', '脚本将其作为 Bearer 令牌发送：'],
  kept: ['I have kept it', '我已保存'],
  leaveTitle: ['Have you kept the key?', '已保存密钥了吗？'],

  revoke: ['Revoke', '撤销'],
  revokeNamed: ['Revoke {{name}}', '撤销“{{name}}”'],
  revokeTitle: ['Revoke the key {{name}}?', '撤销密钥“{{name}}”？'],
  revokeBody: [
    'Whatever uses it stops working at once. This cannot be undone.',
    '使用该密钥的程序将立即失效，此操作无法恢复。',
  ],
  revoked: ['The key is revoked', '密钥已撤销'],
  stronger: ['Its maker holds rights that you do not', '其创建人拥有你不具备的权限'],
});
