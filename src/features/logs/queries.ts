import * as z from 'zod/mini';
import { recordKinds } from '#contract/records/registry';
import { dayParams, pagedParams, param } from '@/manage/view';
import { viewMessages as messages } from './view-messages';

export const logsView = {
  components: ['system/log/index'],
  label: () => messages.t('plural'),
  search: z.object({
    ...pagedParams(['createTime', 'operator', 'module', 'ip', 'executionTime']),
    ...dayParams,
    operator: param(z.string()),
    module: param(z.string().check(z.refine((module) => recordKinds.get(module)))),
    outcome: param(z.enum(['success', 'failure'])),
    recordId: param(z.string()),
  }),
  filterFeatures: {
    operator: 'audit-log',
    module: 'audit-log',
    outcome: 'audit-log',
    recordId: 'audit-log',
  } as const,
};
