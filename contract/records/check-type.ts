import { isSortable } from '../fields/values';
import type { Wording } from '../language';
import { limits } from '../limits';
import { fieldProblems } from '../problems';
import { mistakeInField } from './check-field';
import type { TypeDefinition } from './definition';
import { typeDefinition } from './definition-schema';
import { basicActions } from './names';
import { describedField } from './record-type';
import type { Step, Workflow } from './workflow';

export interface Mistake {
  /** Where in the definition, such as `fields.2` or `workflow.steps.0`. */
  path: string;
  wording: Wording;
}

const twice = (id: string): Wording => ({ en: `The id ${id} is there twice`, zh: `标识 ${id} 重复` });

const atMost = (most: number | bigint): Wording => ({
  en: `There can be ${most} at most`,
  zh: `最多只能有 ${most} 个`,
});

const isRepeat = (all: readonly { id: string }[], at: number) =>
  all.findIndex(({ id }) => id === all[at]?.id) < at;

/** A step's id is the last part of its permission. */
export const takenStepIds: readonly string[] = [...basicActions, 'assign'];

function mistakeInStep(step: Step, { states }: Workflow, fieldIds: readonly string[]): Wording | undefined {
  if (takenStepIds.includes(step.id))
    return { en: `The id ${step.id} is reserved`, zh: `标识 ${step.id} 为保留字` };
  if (
    step.from.length === 0 ||
    ![...step.from, step.to].every((id) => states.some((state) => state.id === id))
  )
    return { en: 'Choose the states that it leads from and to', zh: '请选择该步骤的起始状态和目标状态' };
  if (step.from.includes(step.to))
    return { en: 'It must lead to another state', zh: '目标状态不能与起始状态相同' };
  const lacking = step.requires?.find((id) => !fieldIds.includes(id));
  return lacking === undefined
    ? undefined
    : { en: `It requires ${lacking}, which is not a field`, zh: `它要求填写的字段 ${lacking} 不存在` };
}

/** Each place in a definition, with what is wrong there, if anything. */
function* findings(definition: TypeDefinition): Generator<[string, Wording | undefined | false]> {
  const { fields, sections = [], titleField, order, workflow, keep } = definition;
  const current = fields.filter(({ archived }) => !archived);
  const most = limits.fieldsOfType;
  yield [
    'fields',
    current.length > most && { en: `A type has ${most} fields at most`, zh: `一个类型最多 ${most} 个字段` },
  ];
  const megabytes = limits.bodyBytes / 1e6;
  yield [
    'fields',
    new Blob([JSON.stringify(definition)]).size > limits.bodyBytes && {
      en: `A type takes up ${megabytes} MB at most. Keep long lists of options in dictionaries`,
      zh: `一个类型最大 ${megabytes} MB，较长的选项列表请改用字典`,
    },
  ];
  for (const [at, field] of fields.entries())
    yield [`fields.${at}`, mistakeInField(field, fields.slice(0, at), definition)];
  for (const [at, { id }] of sections.entries())
    yield [`sections.${at}`, isRepeat(sections, at) && twice(id)];

  const title = current.find(({ id }) => id === titleField);
  yield [
    'titleField',
    (title?.kind !== 'text' || title.showIf !== undefined) && {
      en: 'The title must be a one-line text that is always shown',
      zh: '标题须为始终显示的单行文本字段',
    },
  ];
  const sortable = current.map(describedField).filter(isSortable);
  yield [
    'order',
    order !== undefined &&
      !['number', 'createTime', 'updateTime', ...sortable.map(({ id }) => id)].includes(order.field) && {
        en: `The list cannot be ordered by ${order.field}`,
        zh: `列表无法按 ${order.field} 排序`,
      },
  ];
  yield [
    'keep',
    keep?.open === true &&
      !workflow && { en: 'Only a type with a workflow has open records', zh: '启用流程后才有“未结束”的记录' },
  ];
  if (!workflow) return;
  const { states, steps } = workflow;
  const fieldIds = current.map(({ id }) => id);
  for (const [at, { id }] of states.entries())
    yield [`workflow.states.${at}`, isRepeat(states, at) && twice(id)];
  for (const [at, step] of steps.entries())
    yield [
      `workflow.steps.${at}`,
      isRepeat(steps, at) ? twice(step.id) : mistakeInStep(step, workflow, fieldIds),
    ];
}

/** What is wrong with a definition by itself. The server also checks it against the type's past, and its links. */
export function mistakesIn(definition: unknown): Mistake[] {
  const parsed = typeDefinition.safeParse(definition, { reportInput: true });
  if (parsed.success)
    return [...findings(parsed.data)].flatMap(([path, wording]) => (wording ? { path, wording } : []));
  return parsed.error.issues.map((issue) => {
    const path = issue.path.join('.');
    if (issue.code === 'too_big' && issue.origin === 'array') return { path, wording: atMost(issue.maximum) };
    const [en = '', zh = ''] = (['en', 'zh-cn'] as const).map(
      (language) => Object.values(fieldProblems([issue], language))[0],
    );
    return { path, wording: { en, zh } };
  });
}
