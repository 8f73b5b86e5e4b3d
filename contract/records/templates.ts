import type { ChoiceOption, Tone } from '../fields/choice';
import type { TypeDefinition, TypeField } from './definition';
import { defaultWorkflow, type Workflow } from './workflow';

// Types for an administrator to start from. Once saved, a type owes nothing to its template.

const option = (value: string, en: string, zh: string, tone?: Tone): ChoiceOption => ({
  value,
  label: { en, zh },
  ...(tone && { tone }),
});

const inSection = (section: string, fields: TypeField[]) =>
  fields.map((field): TypeField => ({ ...field, section }));

const asset: TypeField = { id: 'asset', kind: 'link', to: 'assets', label: { en: 'Asset', zh: '资产' } };
const photos: TypeField = { id: 'photos', kind: 'photos', label: { en: 'Photos', zh: '照片' } };
const location: TypeField = {
  id: 'location',
  kind: 'location',
  label: { en: 'Location', zh: '位置' },
  listed: 'on request',
};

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
        option('pole', 'Pole', '电杆'),
        option('transformer', 'Transformer', '变压器'),
        option('switchgear', 'Switchgear', '开关柜'),
        option('pump', 'Pump', '水泵'),
        option('vehicle', 'Vehicle', '车辆'),
        option('other', 'Other', '其他'),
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
        option('inService', 'In service', '在用', 'success'),
        option('underRepair', 'Under repair', '维修中', 'warning'),
        option('retired', 'Retired', '已报废', 'info'),
      ],
    },
    { id: 'owner', kind: 'department', label: { en: 'Looked after by', zh: '责任部门' }, default: 'mine' },
    { id: 'installed', kind: 'date', label: { en: 'Installed', zh: '投用日期' } },
    location,
    { ...photos, listed: 'on request' },
    { id: 'documents', kind: 'files', label: { en: 'Documents', zh: '资料' }, listed: false },
    { id: 'notes', kind: 'longText', label: { en: 'Notes', zh: '备注' }, listed: false },
  ],
} as const satisfies TypeDefinition;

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
        option('low', 'Low', '低', 'info'),
        option('normal', 'Normal', '普通', 'primary'),
        option('urgent', 'Urgent', '紧急', 'danger'),
      ],
    },
    asset,
    photos,
    location,
    { id: 'details', kind: 'longText', label: { en: 'Details', zh: '详细说明' }, listed: false },
    {
      id: 'foundAt',
      kind: 'dateTime',
      label: { en: 'Found at', zh: '发现时间' },
      default: 'now',
      listed: 'on request',
    },
    { id: 'repair', kind: 'longText', label: { en: 'What was done', zh: '处理情况' }, listed: false },
  ],
  workflow: checkedByAnother,
} as const satisfies TypeDefinition;

const ifFailed = { showIf: { field: 'result', is: ['fail'] } } as const;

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
    ...inSection('visit', [
      { id: 'site', kind: 'text', label: { en: 'Site', zh: '地点' }, required: true, names: 'thing' },
      asset,
      { id: 'day', kind: 'date', label: { en: 'Date', zh: '日期' }, required: true, default: 'now' },
      {
        id: 'inspector',
        kind: 'user',
        label: { en: 'Inspector', zh: '巡检人' },
        default: 'me',
        among: 'department',
      },
    ]),
    ...inSection('findings', [
      {
        id: 'result',
        kind: 'choice',
        label: { en: 'Result', zh: '结论' },
        required: true,
        filtered: true,
        options: [option('pass', 'Passed', '合格', 'success'), option('fail', 'Failed', '不合格', 'danger')],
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
      { ...photos, listed: 'on request' },
    ]),
    ...inSection('signOff', [
      { id: 'signature', kind: 'signature', label: { en: 'Signature', zh: '签名' }, listed: false },
    ]),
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
