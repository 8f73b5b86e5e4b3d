import { kindOf } from '#contract/fields/kinds';
import { isMultiple } from '#contract/fields/values';
import { describedField } from '#contract/records/record-type';
import { useText } from '@/i18n/messages';
import { Muted } from '@/ui/text';
import { fieldOfKind, type Kind, replaced, withoutUsesOf } from './changes';
import { ConditionSetting } from './condition-setting';
import { useEditor } from './editor-context';
import { fieldMessages } from './field-messages';
import { fieldOfColumn } from './from-sheet';
import { Columns, LabelSetting, Tick, WordsSetting } from './inputs';
import { KindSettings } from './kind-settings';
import { kindMessages, type KindProps, kinds } from './kinds';
import { SelectSetting } from './selects';

export function FieldSettings({ field, savedField, path }: Omit<KindProps, 'set'>) {
  const t = useText(fieldMessages);
  const kindName = useText(kindMessages);
  const { definition, edit, source, mistakeAt } = useEditor();
  const set = (changes: object) =>
    edit((draft) => ({ ...draft, fields: replaced(draft.fields, field.id, changes) }));
  const column = source?.columns.get(field.id);
  const described = describedField(field);
  const isTitle = field.id === definition.titleField;

  function changeKind(kind: Kind = field.kind) {
    const next = column ? fieldOfColumn(column, kind, field) : fieldOfKind(kind, field);
    edit((draft) => {
      const rest = withoutUsesOf(draft, field.id);
      return { ...rest, fields: rest.fields.map((one) => (one.id === field.id ? next : one)) };
    });
  }

  return (
    <>
      <Columns>
        <LabelSetting path={path} value={field.label} onChange={set} />
        <SelectSetting
          label={t('kind')}
          hint={savedField && t('fixedOnceSaved')}
          disabled={Boolean(savedField)}
          options={kinds.map((kind) => [kind, kindName(kind)])}
          value={field.kind}
          onChange={changeKind}
        />
      </Columns>
      {column && (
        <Muted>{t('fromColumn', { letter: column.letter, samples: column.samples.join(' · ') })}</Muted>
      )}
      <WordsSetting
        label={t('help')}
        error={mistakeAt(`${path}.help`)}
        value={field.help}
        onChange={(help) => set({ help })}
      />

      <KindSettings field={field} savedField={savedField} path={path} set={set} />

      <Columns>
        {field.kind !== 'boolean' && (
          <Tick label={t('required')} value={field.required} onChange={(required) => set({ required })} />
        )}
        {described.filtered && (
          <Tick label={t('filtered')} value={field.filtered} onChange={(filtered) => set({ filtered })} />
        )}
        {kindOf(described).sortKey && !isMultiple(described) && (
          <Tick
            label={t('sortable')}
            value={field.sortable !== false}
            onChange={(sortable) => set({ sortable: sortable ? undefined : false })}
          />
        )}
      </Columns>
      {!isTitle && (
        <Columns>
          <SelectSetting<boolean | 'on request'>
            label={t('listed')}
            options={[
              [undefined, t('listedAlways')],
              ['on request', t('listedOnRequest')],
              [false, t('listedNever')],
            ]}
            value={field.listed === true ? undefined : field.listed}
            onChange={(listed) => set({ listed })}
          />
          <ConditionSetting field={field} onChange={(showIf) => set({ showIf })} />
        </Columns>
      )}
    </>
  );
}
