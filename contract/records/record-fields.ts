import { createTimeField } from '../fields/common';
import type { Field } from '../fields/kinds';
import type { TypeDefinition } from './definition';
import type { Workflow } from './workflow';

// What every record has besides the fields of its type. Lists sort, filter and export by these as by any other.

const workflowFields = ({ states, assignAmong = 'all' }: Workflow): Field[] => [
  {
    id: 'state',
    kind: 'choice',
    label: { en: 'State', zh: '状态' },
    required: true,
    filtered: true,
    sortsAsListed: true,
    options: states.map(({ id, label, tone }) => ({ value: id, label, ...(tone && { tone }) })),
  },
  {
    id: 'assigneeId',
    kind: 'user',
    label: { en: 'Assigned to', zh: '负责人' },
    among: assignAmong,
    filtered: true,
  },
];

export const recordFieldsOf = ({ key, prefix, workflow }: TypeDefinition): Field[] => [
  {
    id: 'number',
    kind: 'number',
    label: { en: 'Number', zh: '编号' },
    decimals: 0,
    required: true,
    prefix: prefix ?? key.charAt(0).toUpperCase(),
  },
  ...(workflow ? workflowFields(workflow) : []),
  { id: 'createBy', kind: 'user', label: { en: 'Created by', zh: '创建人' }, among: 'all', filtered: true },
  {
    id: 'deptId',
    kind: 'department',
    label: { en: 'Author’s department', zh: '创建部门' },
    among: 'all',
    filtered: true,
  },
  { ...createTimeField, filtered: true },
];
