import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { instant, remark, requiredText } from './fields';
import { listQuery, pageOf } from './lists';
import type { OwnModule } from './own-module';
import { syncEndpoint } from './sync';
import { formEndpoints } from './writes';

export const result = z.enum(['pass', 'fail']);
export const inspectionForm = z.object({ equipment: requiredText(50), result, notes: remark(500) });
export type InspectionForm = z.output<typeof inspectionForm>;

const row = z.extend(inspectionForm, { id: z.string(), createTime: instant, updateTime: instant });
export type Inspection = z.output<typeof row>;

export const sortable = ['equipment', 'result', 'createTime'] as const;
const query = z.object({ ...listQuery(sortable), result: z.optional(result) });
export type InspectionQuery = z.output<typeof query>;

export const inspections = {
  resource: 'app-inspections',
  plural: { en: 'Inspections', zh: '设备巡检' },
  noun: { en: 'inspection', zh: '巡检记录' },
  namedBy: 'equipment',
  labels: {
    equipment: { en: 'Equipment', zh: '设备' },
    result: { en: 'Result', zh: '结果' },
    notes: { en: 'Notes', zh: '备注' },
  },
  values: { pass: { en: 'Passed', zh: '合格' }, fail: { en: 'Failed', zh: '不合格' } },
} as const satisfies OwnModule;

export const inspectionApi = {
  page: { method: 'GET', path: '/inspections', access: 'app:inspection:query', query, result: pageOf(row) },
  sync: syncEndpoint(inspections.resource, 'app:inspection:query', row),
  ...formEndpoints('/inspections', 'app:inspection', inspectionForm),
} as const satisfies Record<string, Endpoint>;
