import { defaultWorkflow } from '#contract/records/workflow';

// Two types that link to each other, for the tests of a record's life in the console.

export const poles = {
  key: 'poles',
  name: { en: 'Poles', zh: '电杆' },
  noun: { en: 'pole', zh: '电杆' },
  titleField: 'name',
  fields: [{ id: 'name', kind: 'text', label: { en: 'Name', zh: '名称' }, required: true }],
};

const [finish, approve, sendBack] = defaultWorkflow.steps;

export const repairs = {
  key: 'repairs',
  name: { en: 'Repairs', zh: '维修单' },
  noun: { en: 'repair', zh: '维修单' },
  titleField: 'title',
  sections: [{ id: 'work', label: { en: 'The work', zh: '维修情况' } }],
  fields: [
    { id: 'title', kind: 'text', label: { en: 'Title', zh: '标题' }, required: true },
    { id: 'pole', kind: 'link', to: 'poles', label: { en: 'Pole', zh: '电杆' } },
    {
      id: 'cause',
      kind: 'choice',
      label: { en: 'Cause', zh: '原因' },
      filtered: true,
      options: [
        { value: 'storm', label: { en: 'Storm', zh: '暴风雨' }, tone: 'danger' },
        { value: 'age', label: { en: 'Age', zh: '老化' } },
      ],
    },
    {
      id: 'wind',
      kind: 'number',
      label: { en: 'Wind', zh: '风速' },
      showIf: { field: 'cause', is: ['storm'] },
    },
    { id: 'done', kind: 'longText', label: { en: 'Work done', zh: '处理说明' }, section: 'work' },
  ],
  workflow: {
    states: defaultWorkflow.states,
    steps: [{ ...finish, requires: ['done'] }, { ...approve, notAuthor: true }, sendBack],
  },
};

export const workerPerms = [
  'record:poles:query',
  'record:poles:add',
  ...['query', 'add', 'edit', 'finish'].map((action) => `record:repairs:${action}`),
];
