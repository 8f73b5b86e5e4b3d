import { chakra, Stack } from '@chakra-ui/react';
import { createTimeField, updateTimeField } from '#contract/fields/common';
import { isSortable } from '#contract/fields/values';
import { iconOf, type Keep, type TypeDefinition } from '#contract/records/definition';
import { describedField } from '#contract/records/record-type';
import { useText } from '@/i18n/messages';
import { FormError } from '@/ui/field';
import { IconChoices } from '@/ui/icon-choices';
import { currentFields, noText } from './changes';
import { useEditor } from './editor-context';
import { generalMessages } from './general-messages';
import { Columns, Group, NumberSetting, TextSetting, Tick, WordsSetting } from './inputs';
import { SelectSetting } from './selects';

function KeepSettings() {
  const t = useText(generalMessages);
  const { definition, edit, mistakeAt, mistakeOf } = useEditor();
  const { keep = {}, workflow } = definition;
  function set(changes: Keep) {
    const next = { ...keep, ...changes };
    edit((draft) => ({
      ...draft,
      keep: Object.values(next).some((one) => one !== undefined) ? next : undefined,
    }));
  }
  return (
    <Group title={t('keep')} hint={t('keepHint')}>
      <FormError>{mistakeOf('keep')}</FormError>
      <Tick label={t('keepMine')} value={keep.mine} onChange={(mine) => set({ mine })} />
      {(workflow ?? keep.open) && (
        <Tick label={t('keepOpen')} value={keep.open} onChange={(open) => set({ open })} />
      )}
      <Columns>
        <NumberSetting
          label={t(keep.open ? 'keepAlsoDays' : 'keepDays')}
          error={mistakeAt('keep.days')}
          value={keep.days}
          onChange={(days) => set({ days })}
        />
      </Columns>
    </Group>
  );
}

export function GeneralPanel() {
  const t = useText(generalMessages);
  const { definition, completed, saved, edit, nameOf, mistakeAt, isFixed } = useEditor();
  const set = (changes: Partial<TypeDefinition>) => edit((draft) => ({ ...draft, ...changes }));
  const setting = <Name extends keyof TypeDefinition>(name: Name) => ({
    value: definition[name],
    error: mistakeAt(name),
    onChange: (value: TypeDefinition[Name] | undefined) => set({ [name]: value }),
  });
  const { order } = definition;
  const fields = currentFields(definition);
  const titles = fields.filter(({ kind, showIf }) => kind === 'text' && !showIf);
  const sortable = [...fields.map(describedField).filter(isSortable), createTimeField, updateTimeField];
  const firstLetter = completed.key.charAt(0).toUpperCase();

  return (
    <chakra.fieldset disabled={isFixed} display="flex" flexDirection="column" gap="7" minW="0">
      <Stack gap="4">
        <Columns>
          <WordsSetting
            label={t('name')}
            hint={t('nameHint')}
            required
            {...setting('name')}
            onChange={(name = noText) => set({ name })}
          />
          <WordsSetting label={t('noun')} hint={t('nounHint')} {...setting('noun')} />
        </Columns>
        <WordsSetting label={t('about')} {...setting('about')} />
        <IconChoices label={t('icon')} value={iconOf(definition)} onChange={(icon) => set({ icon })} />
        <Columns>
          <TextSetting
            label={t('prefix')}
            hint={t('prefixHint', { prefix: definition.prefix ?? firstLetter })}
            placeholder={firstLetter}
            {...setting('prefix')}
          />
          <TextSetting
            label={t('key')}
            hint={t(saved ? 'fixedOnceSaved' : 'keyHint')}
            readOnly={Boolean(saved)}
            placeholder={completed.key}
            {...setting('key')}
            onChange={(key = '') => set({ key })}
          />
        </Columns>
      </Stack>

      <Group title={t('inLists')}>
        <Columns>
          <SelectSetting<string>
            label={t('titleField')}
            hint={t('titleFieldHint')}
            options={titles.map(({ id, label }) => [id, nameOf(label)])}
            {...setting('titleField')}
          />
          <SelectSetting<string>
            label={t('order')}
            error={mistakeAt('order')}
            options={[
              [undefined, t('newestFirst')],
              ['number', t('recordNumber')],
              ...sortable.map(({ id, label }) => [id, nameOf(label)] as const),
            ]}
            value={order?.field}
            onChange={(field) => set({ order: field ? { direction: 'ASC', ...order, field } : undefined })}
          />
        </Columns>
        {order && (
          <Tick
            label={t('descending')}
            value={order.direction === 'DESC'}
            onChange={(on) => set({ order: { ...order, direction: on ? 'DESC' : 'ASC' } })}
          />
        )}
      </Group>
      <KeepSettings />
    </chakra.fieldset>
  );
}
