import { schemaOf } from '../fields/schema';
import { defaultOf, isUnique } from '../fields/values';
import type { Wording } from '../language';
import type { TypeDefinition, TypeField } from './definition';
import { describedField, takenInQueries } from './record-type';

/** What rows, writes, the outbox and a page's messages have besides the fields. */
const takenIds = new Set(
  `id number deptId createBy createTime updateTime state assigneeId lastStep names pinyin attachments typeVersion base
  exactBase pending saved descendants root plural subtitle search create update delete emptyTitle emptyHint`.split(
    /\s+/,
  ),
);

/** A form keeps its values in a plain object, whose own names are taken too. */
export const isTakenFieldId = (id: string) => takenIds.has(id) || id in Object.prototype;

const repeats = (values: readonly unknown[]) => new Set(values).size < values.length;

function mistakeInChoice({ options = [], dictionary }: TypeField & { kind: 'choice' }): Wording | undefined {
  if (options.some(({ archived }) => !archived) === Boolean(dictionary))
    return { en: 'Give it either options or a dictionary', zh: '请设置选项或字典（二选一）' };
  const values = options.map(({ value }) => value);
  if (!values.every(Number.isInteger) && values.some((value) => typeof value !== 'string'))
    return {
      en: 'The values of its options must be all texts or all whole numbers',
      zh: '选项的值须全为文本或全为整数',
    };
  if (repeats(values)) return { en: 'Two of its options have the same value', zh: '有两个选项的值相同' };
  return undefined;
}

function mistakeInCondition({ showIf }: TypeField, above: readonly TypeField[]): Wording | undefined {
  if (!showIf) return undefined;
  const deciding = above.find(({ id, archived }) => id === showIf.field && !archived);
  if (!deciding)
    return {
      en: `It depends on ${showIf.field}, which is not a field above it`,
      zh: `它依赖的字段 ${showIf.field} 须位于它的上方`,
    };
  const offered = deciding.kind === 'choice' && deciding.options?.map(({ value }) => String(value));
  if (showIf.is.length === 0 || (offered && !showIf.is.every((value) => offered.includes(String(value)))))
    return { en: 'Choose the values at which it is shown', zh: '请选择显示该字段的取值' };
  return undefined;
}

/** The first mistake in a field, if it has any. `above` are the fields before it. */
export function mistakeInField(
  field: TypeField,
  above: readonly TypeField[],
  { sections = [] }: TypeDefinition,
): Wording | undefined {
  const { id, section } = field;
  // A link needs its filter, by which its target's page lists what links to it.
  const lacksFilter = field.kind === 'link' && takenInQueries.test(id);
  if (isTakenFieldId(id) || lacksFilter) return { en: `The id ${id} is reserved`, zh: `标识 ${id} 为保留字` };
  if (above.some((other) => other.id === id))
    return { en: `Two fields have the id ${id}`, zh: `有两个字段的标识同为 ${id}` };
  if (field.archived) return undefined;
  if (section !== undefined && !sections.some((one) => one.id === section))
    return { en: `There is no section ${section}`, zh: `分组 ${section} 不存在` };
  if (field.kind === 'number' && (field.min ?? -Infinity) > (field.max ?? Infinity))
    return { en: 'Its lowest value is above its highest', zh: '最小值不能大于最大值' };
  if (isUnique(describedField(field)) && 'default' in field && field.default)
    return { en: 'A unique field cannot have a default', zh: '不可重复的字段不能设置默认值' };
  const mistake = (field.kind === 'choice' && mistakeInChoice(field)) || mistakeInCondition(field, above);
  if (mistake) return mistake;
  const given = defaultOf(describedField(field));
  const isRetired =
    field.kind === 'choice' && field.options?.some((one) => one.archived && one.value === field.default);
  if (given !== undefined && (isRetired || !schemaOf(describedField(field)).safeParse(given).success))
    return { en: 'It would refuse its own default', zh: '默认值不符合该字段的规则' };
  return undefined;
}
