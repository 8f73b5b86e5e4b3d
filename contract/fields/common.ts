import type { Field } from './kinds';

// Fields that several lists have.

/** 1 enabled, 0 disabled. */
export const statusField = {
  id: 'status',
  kind: 'choice',
  label: { en: 'Status', zh: '状态' },
  required: true,
  default: 1,
  filtered: true,
  options: [
    { value: 1, label: { en: 'Active', zh: '启用' }, tone: 'success' },
    { value: 0, label: { en: 'Disabled', zh: '停用' }, tone: 'info' },
  ],
} as const satisfies Field;

export const isStatusField = (field: Field) => 'options' in field && field.options === statusField.options;

/** A record's place among its like. */
export const sortField = {
  id: 'sort',
  kind: 'number',
  label: { en: 'Order', zh: '排序' },
  required: true,
  default: 1,
  min: 0,
  max: 999_999,
  decimals: 0,
} as const satisfies Field;

export const remarkField = (maxLength: number) =>
  ({
    id: 'remark',
    kind: 'longText',
    label: { en: 'Remark', zh: '备注' },
    maxLength,
    searched: false,
  }) as const satisfies Field;

/** The server sets this and the next. */
export const createTimeField = {
  id: 'createTime',
  kind: 'dateTime',
  label: { en: 'Created', zh: '创建时间' },
  required: true,
} as const satisfies Field;

export const updateTimeField = {
  id: 'updateTime',
  kind: 'dateTime',
  label: { en: 'Updated', zh: '更新时间' },
  required: true,
} as const satisfies Field;
