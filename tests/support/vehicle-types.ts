import { defineType } from '#contract/records/define-type';

// Two types that between them have every kind of field but those of files. `scene({ coded })` installs them.

export const depots = defineType({
  key: 'depots',
  name: { en: 'Depots', zh: '车场' },
  noun: { en: 'depot', zh: '车场' },
  titleField: 'name',
  fields: [
    { id: 'name', kind: 'text', label: { en: 'Name', zh: '名称' }, required: true, names: 'thing' },
    { id: 'value', kind: 'number', label: { en: 'Value', zh: '价值' } },
  ],
});

export const vehicles = defineType({
  key: 'vehicles',
  name: { en: 'Vehicles', zh: '车辆' },
  noun: { en: 'vehicle', zh: '车辆' },
  titleField: 'plate',
  fields: [
    {
      id: 'plate',
      kind: 'text',
      label: { en: 'Plate', zh: '车牌' },
      required: true,
      unique: true,
      names: 'thing',
    },
    {
      id: 'vin',
      kind: 'text',
      label: { en: 'VIN' },
      format: 'identifier',
      unique: true,
      listed: 'on request',
    },
    {
      id: 'status',
      kind: 'choice',
      label: { en: 'Condition', zh: '车况' },
      filtered: true,
      options: [
        { value: 'ok', label: { en: 'In service', zh: '在用' }, tone: 'success' },
        { value: 'broken', label: { en: 'Broken down', zh: '故障' }, tone: 'danger' },
        { value: 'Broken', label: { en: 'Scrapped', zh: '报废' } },
      ],
    },
    {
      id: 'fault',
      kind: 'longText',
      label: { en: 'Fault', zh: '故障描述' },
      required: true,
      showIf: { field: 'status', is: ['broken'] },
    },
    { id: 'driver', kind: 'user', label: { en: 'Driver', zh: '司机' }, default: 'me', filtered: true },
    {
      id: 'crew',
      kind: 'user',
      label: { en: 'Crew', zh: '随车人员' },
      multiple: true,
      filtered: true,
      listed: 'on request',
    },
    {
      id: 'owner',
      kind: 'department',
      label: { en: 'Owner', zh: '所属部门' },
      default: 'mine',
      filtered: true,
    },
    { id: 'depot', kind: 'link', to: 'depots', label: { en: 'Depot', zh: '车场' }, filtered: true },
    {
      id: 'load',
      kind: 'number',
      label: { en: 'Load', zh: '载重' },
      min: 0,
      decimals: 2,
      unit: { en: 't', zh: '吨' },
    },
    {
      id: 'seats',
      kind: 'number',
      label: { en: 'Seats', zh: '座位数' },
      min: 1,
      decimals: 0,
      default: 2,
      listed: 'on request',
    },
    {
      id: 'electric',
      kind: 'boolean',
      label: { en: 'Electric', zh: '电动' },
      filtered: true,
      listed: 'on request',
    },
    { id: 'due', kind: 'date', label: { en: 'Service due', zh: '保养日期' }, filtered: true },
    {
      id: 'seenAt',
      kind: 'dateTime',
      label: { en: 'Last seen', zh: '最后出现' },
      filtered: true,
      listed: 'on request',
    },
    {
      id: 'levels',
      kind: 'choice',
      label: { en: 'Levels', zh: '级别' },
      dictionary: 'notice_level',
      multiple: true,
      filtered: true,
      listed: 'on request',
    },
    { id: 'phone', kind: 'phone', label: { en: 'Phone', zh: '电话' }, listed: 'on request' },
    { id: 'email', kind: 'email', label: { en: 'Email', zh: '邮箱' }, listed: 'on request' },
    { id: 'place', kind: 'location', label: { en: 'Parked at', zh: '停放位置' }, listed: 'on request' },
  ],
});

export const types = [depots, vehicles];

export const coded = types.map((type) => ({ type }));
