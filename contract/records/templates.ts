import type { TypeDefinition, TypeField } from './definition';
import { defaultWorkflow, type Workflow } from './workflow';

// Types for an administrator to start from. Once saved, a type owes nothing to its template.

export const assetRegister = {
  key: 'assets',
  name: { en: 'Assets', zh: '资产台账' },
  noun: { en: 'asset', zh: '资产' },
  about: { en: 'What we own, where it stands and who looks after it.', zh: '有哪些资产、在哪里、由谁负责。' },
  icon: 'package',
  prefix: 'A',
  titleField: 'name',
  shared: true,
  fields: [
    { id: 'name', kind: 'text', label: { en: 'Name', zh: '名称' }, required: true, names: 'thing' },
    {
      id: 'tag',
      kind: 'text',
      label: { en: 'Asset tag', zh: '资产编号' },
      help: { en: 'As on its label.', zh: '与标签上的一致。' },
      required: true,
      unique: true,
      format: 'identifier',
    },
    {
      id: 'category',
      kind: 'choice',
      label: { en: 'Category', zh: '类别' },
      filtered: true,
      options: [
        { value: 'pole', label: { en: 'Pole', zh: '电杆' } },
        { value: 'transformer', label: { en: 'Transformer', zh: '变压器' } },
        { value: 'switchgear', label: { en: 'Switchgear', zh: '开关柜' } },
        { value: 'pump', label: { en: 'Pump', zh: '水泵' } },
        { value: 'vehicle', label: { en: 'Vehicle', zh: '车辆' } },
        { value: 'other', label: { en: 'Other', zh: '其他' } },
      ],
    },
    {
      id: 'status',
      kind: 'choice',
      label: { en: 'Status', zh: '使用状态' },
      required: true,
      filtered: true,
      default: 'inService',
      options: [
        { value: 'inService', label: { en: 'In service', zh: '在用' }, tone: 'success' },
        { value: 'underRepair', label: { en: 'Under repair', zh: '维修中' }, tone: 'warning' },
        { value: 'retired', label: { en: 'Retired', zh: '已报废' }, tone: 'info' },
      ],
    },
    { id: 'owner', kind: 'department', label: { en: 'Looked after by', zh: '责任部门' }, default: 'mine' },
    { id: 'installed', kind: 'date', label: { en: 'Installed', zh: '投用日期' } },
    { id: 'location', kind: 'location', label: { en: 'Location', zh: '位置' }, listed: 'on request' },
    { id: 'photos', kind: 'photos', label: { en: 'Photos', zh: '照片' }, listed: 'on request' },
    { id: 'documents', kind: 'files', label: { en: 'Documents', zh: '资料' }, listed: false },
    { id: 'notes', kind: 'longText', label: { en: 'Notes', zh: '备注' }, listed: false },
  ],
} as const satisfies TypeDefinition;

const asset = {
  id: 'asset',
  kind: 'link',
  to: assetRegister.key,
  label: { en: 'Asset', zh: '资产' },
} as const satisfies TypeField;

const [finish, approve, sendBack] = defaultWorkflow.steps;

/** Work stays within a department, and nobody approves their own. */
const checkedByAnother = {
  states: defaultWorkflow.states,
  steps: [finish, { ...approve, notAuthor: true }, sendBack],
  assignAmong: 'department',
} as const satisfies Workflow;

export const faultReport = {
  key: 'faults',
  name: { en: 'Fault reports', zh: '故障报告' },
  noun: { en: 'fault report', zh: '故障报告' },
  about: { en: 'What is broken, where, and who is fixing it.', zh: '哪里出了什么故障、由谁处理。' },
  icon: 'wrench',
  prefix: 'F',
  titleField: 'title',
  fields: [
    { id: 'title', kind: 'text', label: { en: 'What is wrong', zh: '故障现象' }, required: true },
    {
      id: 'priority',
      kind: 'choice',
      label: { en: 'Priority', zh: '优先级' },
      required: true,
      filtered: true,
      default: 'normal',
      options: [
        { value: 'low', label: { en: 'Low', zh: '低' }, tone: 'info' },
        { value: 'normal', label: { en: 'Normal', zh: '普通' }, tone: 'primary' },
        { value: 'urgent', label: { en: 'Urgent', zh: '紧急' }, tone: 'danger' },
      ],
    },
    asset,
    { id: 'photos', kind: 'photos', label: { en: 'Photos', zh: '照片' } },
    { id: 'location', kind: 'location', label: { en: 'Location', zh: '位置' }, listed: 'on request' },
    { id: 'details', kind: 'longText', label: { en: 'Details', zh: '详细说明' }, listed: false },
    {
      id: 'foundAt',
      kind: 'dateTime',
      label: { en: 'Found at', zh: '发现时间' },
      default: 'now',
      listed: 'on request',
    },
    {
      id: 'repair',
      kind: 'longText',
      label: { en: 'What was done', zh: '处理情况' },
      listed: false,
    },
  ],
  workflow: checkedByAnother,
} as const satisfies TypeDefinition;

const ifFailed = { section: 'findings', showIf: { field: 'result', is: ['fail'] } } as const;

export const inspection = {
  key: 'inspections',
  name: { en: 'Inspections', zh: '巡检记录' },
  noun: { en: 'inspection', zh: '巡检记录' },
  about: { en: 'Rounds and checks, signed on the spot.', zh: '现场巡检，当场签字。' },
  icon: 'clipboard',
  prefix: 'I',
  titleField: 'site',
  sections: [
    { id: 'visit', label: { en: 'Visit', zh: '基本信息' } },
    { id: 'findings', label: { en: 'Findings', zh: '检查结果' } },
    { id: 'signOff', label: { en: 'Sign-off', zh: '签字确认' } },
  ],
  fields: [
    {
      id: 'site',
      kind: 'text',
      label: { en: 'Site', zh: '地点' },
      section: 'visit',
      required: true,
      names: 'thing',
    },
    { ...asset, section: 'visit' },
    {
      id: 'day',
      kind: 'date',
      label: { en: 'Date', zh: '日期' },
      section: 'visit',
      required: true,
      default: 'now',
    },
    {
      id: 'inspector',
      kind: 'user',
      label: { en: 'Inspector', zh: '巡检人' },
      section: 'visit',
      default: 'me',
      among: 'department',
    },
    {
      id: 'result',
      kind: 'choice',
      label: { en: 'Result', zh: '结论' },
      section: 'findings',
      required: true,
      filtered: true,
      options: [
        { value: 'pass', label: { en: 'Passed', zh: '合格' }, tone: 'success' },
        { value: 'fail', label: { en: 'Failed', zh: '不合格' }, tone: 'danger' },
      ],
    },
    {
      ...ifFailed,
      id: 'defects',
      kind: 'longText',
      label: { en: 'Defects', zh: '存在的问题' },
      required: true,
      listed: false,
    },
    {
      ...ifFailed,
      id: 'madeSafe',
      kind: 'boolean',
      label: { en: 'Made safe', zh: '已采取安全措施' },
      listed: 'on request',
    },
    {
      id: 'photos',
      kind: 'photos',
      label: { en: 'Photos', zh: '照片' },
      section: 'findings',
      listed: 'on request',
    },
    {
      id: 'signature',
      kind: 'signature',
      label: { en: 'Signature', zh: '签名' },
      section: 'signOff',
      listed: false,
    },
  ],
  workflow: {
    ...checkedByAnother,
    steps: [{ ...finish, requires: ['signature'] }, ...checkedByAnother.steps.slice(1)],
  },
} as const satisfies TypeDefinition;

export const templates: readonly TypeDefinition[] = [faultReport, inspection, assetRegister];

/**
 * A template for an installation that has the types with these keys. It links to none that is not there.
 *
 * @example fromTemplate(faultReport, []) // has no Asset field
 */
export const fromTemplate = (template: TypeDefinition, keys: readonly string[]): TypeDefinition => ({
  ...template,
  fields: template.fields.filter((field) => field.kind !== 'link' || keys.includes(field.to)),
});
