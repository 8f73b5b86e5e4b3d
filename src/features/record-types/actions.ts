import type { Text } from '#contract/language';
import type { TypeDefinition } from '#contract/records/definition';
import { basicActions } from '#contract/records/names';

const labels = {
  query: { en: 'View', zh: '查看' },
  add: { en: 'Add', zh: '新增' },
  edit: { en: 'Edit', zh: '编辑' },
  delete: { en: 'Delete', zh: '删除' },
  import: { en: 'Import', zh: '导入' },
  export: { en: 'Export', zh: '导出' },
  assign: { en: 'Assign', zh: '指派' },
};

interface Action {
  id: string;
  label: Text;
  /** Whether it is part of doing the work, as against checking and managing it. */
  isWorkers: boolean;
}

/** All that can be granted on a type. */
export const actionsOf = ({ workflow }: TypeDefinition): Action[] => [
  ...[...basicActions, ...(workflow ? (['assign'] as const) : [])].map((id) => ({
    id,
    label: labels[id],
    isWorkers: ['query', 'add', 'edit'].includes(id),
  })),
  ...(workflow?.steps ?? []).map(({ id, label, approves, needsReason, notAuthor }) => ({
    id,
    label,
    isWorkers: !approves && !needsReason && !notAuthor,
  })),
];

/** The usual sets of actions, each as the test for those that belong to it. */
export const presets = {
  noAccess: () => false,
  readOnly: ({ id }) => id === 'query',
  worker: ({ isWorkers }) => isWorkers,
  supervisor: () => true,
} satisfies Record<string, (action: Action) => boolean>;

export type Preset = keyof typeof presets;
