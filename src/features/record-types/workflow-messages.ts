import { extendMessages } from '@/i18n/messages';
import { editorMessages } from './editor-messages';

export const workflowMessages = extendMessages(editorMessages, {
  hasWorkflow: ['Records go through states', '启用流程'],
  hasWorkflowHint: [
    'They can then be assigned, approved and returned.',
    '启用后，记录可以指派、批准和退回。',
  ],
  workflowGoes: [
    'Saving without the workflow takes every record’s assignee away, for good.',
    '关闭流程并保存后，所有记录的负责人将被清除，且无法恢复。',
  ],
  states: ['States', '状态'],
  statesHint: ['A new record is in the first.', '新记录处于第一个状态。'],
  addState: ['Add state', '添加状态'],
  mostStates: ['A workflow has {{most}} states at most.', '一个流程最多 {{most}} 个状态。'],
  firstState: ['Where records start', '初始状态'],
  lastState: ['A workflow needs a state.', '流程至少需要一个状态。'],
  locked: ['Locks the record', '锁定记录'],
  lockedFact: ['Locked', '已锁定'],
  lockedHint: [
    'It cannot be edited, assigned or deleted. It still takes comments and steps.',
    '不能编辑、指派或删除，仍可评论和执行步骤。',
  ],
  closed: ['The work is over', '工作已结束'],
  closedFact: ['Closed', '已结束'],
  closedHint: ['It no longer counts as open work.', '不再计入待办。'],
  steps: ['Steps', '步骤'],
  stepsHint: [
    'Each is a button on the record, with a permission of its own.',
    '每个步骤是记录上的一个按钮，有单独的权限。',
  ],
  addStep: ['Add step', '添加步骤'],
  mostSteps: ['A workflow has {{most}} steps at most.', '一个流程最多 {{most}} 个步骤。'],
  unreached: ['No step leads to {{name}}.', '没有步骤通向“{{name}}”。'],
  stepFrom: ['Can be taken from', '起始状态'],
  stepTo: ['Leads to', '目标状态'],
  stepRequires: ['Fields that must be filled in first', '执行前必须填写的字段'],
  needsReason: ['Sends the work back', '退回'],
  needsReasonHint: ['Whoever takes it must say why.', '执行时必须填写原因。'],
  reasonFact: ['With a reason', '需填原因'],
  approves: ['Is an approval', '属于审批'],
  approvesHint: [
    'It is held back if the record has changed since its taker saw it.',
    '若记录在审批人查看后被修改，审批不会直接生效。',
  ],
  notAuthor: ['Closed to the record’s author', '记录的创建人不能执行'],
  notAuthorFact: ['Not by the author', '创建人除外'],
  assignAmong: ['Can be assigned within', '可指派的范围'],
  colour: ['Colour', '颜色'],
});
