import { extendMessages } from '@/i18n/messages';
import { editorMessages } from './editor-messages';

export const accessMessages = extendMessages(editorMessages, {
  whoGetsIt: ['Who gets it', '谁可以使用'],
  accessHint: [
    'A role’s data scope, which is set under Roles, decides whose records it reaches.',
    '能操作哪些人的记录，取决于角色的数据权限（在角色管理中设置）。',
  ],
  rolesAndActions: ['Roles and their actions', '角色及其操作'],
  roleAndScope: ['Role and scope', '角色及数据权限'],
  preset: ['Preset', '预设'],
  presetOf: ['Preset for {{name}}', '“{{name}}”的预设'],
  actionOf: ['{{name}}: {{action}}', '{{name}}：{{action}}'],
  noAccess: ['No access', '无权限'],
  readOnly: ['Read only', '只读'],
  worker: ['Worker', '现场人员'],
  supervisor: ['Supervisor', '主管'],
  custom: ['Custom', '自定义'],
  mayNotGrant: ['You may not change what roles can do.', '你无权修改角色的权限。'],
  cannotLink: [
    '{{name}} may not view {{target}}, so it has nothing to link to. Give it View there.',
    '“{{name}}”无权查看“{{target}}”，将无法选择关联记录。请在该类型中为其勾选“查看”。',
  ],
  scopeTooNarrow: [
    '{{name}} reaches only its holder’s own records, so it cannot check or assign other people’s.',
    '“{{name}}”的数据权限仅限本人，无法审核或指派他人的记录。',
  ],
  shared: ['All who may view it see every record', '有查看权限的人都能看到全部记录'],
  sharedHint: [
    'For a register that others link to. Changes still go by scope.',
    '适用于供其他类型关联的台账。修改仍受数据权限限制。',
  ],
});
