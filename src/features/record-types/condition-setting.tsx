import { Box } from '@chakra-ui/react';
import { no, yes } from '#contract/fields/boolean';
import type { TypeField } from '#contract/records/definition';
import { useText } from '@/i18n/messages';
import { useDictionary } from '@/sync/options/use-dictionary';
import { Choices } from '@/ui/choices';
import { isField, linesOf } from './changes';
import { useEditor } from './editor-context';
import { fieldMessages } from './field-messages';
import { TextSetting } from './inputs';
import { SelectSetting } from './selects';

type Condition = NonNullable<TypeField['showIf']>;

interface ValuesProps {
  deciding: TypeField;
  values: Condition['is'];
  onChange: (values: Condition['is']) => void;
}

function Values({ deciding, values, onChange }: ValuesProps) {
  const t = useText(fieldMessages);
  const { nameOf } = useEditor();
  const { labels } = useDictionary(deciding.kind === 'choice' ? deciding.dictionary : undefined);
  const label = t('conditionValues', { name: nameOf(deciding.label) });
  if (deciding.kind !== 'choice' && deciding.kind !== 'boolean')
    return (
      <TextSetting
        label={label}
        hint={t('conditionTyped')}
        value={values.join(',')}
        onChange={(typed) => onChange(typed?.split(/[,，]/) ?? [])}
      />
    );

  const chosen = values.map(String);
  const own =
    deciding.kind === 'boolean'
      ? [
          { value: true, label: yes },
          { value: false, label: no },
        ]
      : deciding.options?.filter(({ archived, value }) => !archived || chosen.includes(String(value)));
  const options = own?.map(({ value, label }) => ({ value, label: nameOf(label) })) ?? labels;
  return (
    <Choices
      type="checkbox"
      label={label}
      options={options.map(({ value, label }) => ({ value: String(value), label }))}
      chosen={chosen}
      onChange={(ticked) =>
        onChange(options.map(({ value }) => value).filter((value) => ticked.includes(String(value))))
      }
    />
  );
}

const decidingKinds = new Set<TypeField['kind']>(['choice', 'boolean', 'text', 'number']);

/** When a field is asked for: always, or only while a field above it has one of some values. */
export function ConditionSetting({
  field,
  onChange,
}: {
  field: TypeField;
  onChange: (showIf?: Condition) => void;
}) {
  const t = useText(fieldMessages);
  const { definition, nameOf, mistakeAt } = useEditor();
  const { showIf } = field;
  const fields = linesOf(definition).filter(isField);
  const offered = fields.filter(
    ({ id, kind }, at) => id === showIf?.field || (at < fields.indexOf(field) && decidingKinds.has(kind)),
  );
  const deciding = offered.find(({ id }) => id === showIf?.field);
  return (
    <>
      <SelectSetting<string>
        label={t('condition')}
        error={mistakeAt(`fields.${definition.fields.indexOf(field)}.showIf`)}
        options={[
          [undefined, t('always')],
          ...offered.map(({ id, label }) => [id, t('dependsOn', { name: nameOf(label) })] as const),
        ]}
        value={showIf?.field}
        onChange={(id) => onChange(id === undefined ? undefined : { field: id, is: [] })}
      />
      {showIf && deciding && (
        <Box gridColumn="1 / -1">
          <Values deciding={deciding} values={showIf.is} onChange={(is) => onChange({ ...showIf, is })} />
        </Box>
      )}
    </>
  );
}
