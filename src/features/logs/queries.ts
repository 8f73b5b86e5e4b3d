import * as z from 'zod/mini';
import { logModuleNames } from '#contract/logs';
import { dayParams, pagedParams, param } from '@/manage/view';
import { messages } from './messages';

export const logsView = {
  components: ['system/log/index'],
  label: () => messages.t('plural'),
  search: z.object({
    ...pagedParams(['createTime', 'operator', 'module', 'ip', 'executionTime']),
    ...dayParams,
    operator: param(z.string()),
    module: param(z.enum(logModuleNames)),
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
