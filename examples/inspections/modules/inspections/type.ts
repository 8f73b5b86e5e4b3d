import { defineType } from '#outpost/server';

export default defineType({
  key: 'inspections',
  name: { en: 'Equipment inspections', zh: '设备巡检' },
  noun: { en: 'inspection', zh: '巡检记录' },
  titleField: 'equipment',
  fields: [
    { id: 'equipment', kind: 'text', label: { en: 'Equipment', zh: '设备' }, required: true },
    {
      id: 'result',
      kind: 'choice',
      label: { en: 'Result', zh: '结果' },
      required: true,
      filtered: true,
      options: [
        { value: 'pass', label: { en: 'Passed', zh: '合格' }, tone: 'success' },
        { value: 'fail', label: { en: 'Failed', zh: '不合格' }, tone: 'danger' },
      ],
    },
    { id: 'inspector', kind: 'user', label: { en: 'Inspector', zh: '巡检人' }, default: 'me' },
    { id: 'due', kind: 'date', label: { en: 'Next due', zh: '下次巡检' }, filtered: true },
    { id: 'notes', kind: 'longText', label: { en: 'Notes', zh: '备注' } },
    { id: 'photos', kind: 'photos', label: { en: 'Photos', zh: '照片' } },
  ],
});
