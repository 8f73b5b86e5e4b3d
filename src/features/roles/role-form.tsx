import { useWatch } from 'react-hook-form';
import { say } from '#contract/language';
import { dataScopeField, dataScopes, type NewRoleForm as Form } from '#contract/roles';
import { useLanguage, useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField } from '@/manage/fields';
import { useRecordForm } from '@/manage/use-record-form';
import { DescribedDrawer } from '@/records/described-drawer';
import { FieldInput, FieldInputs } from '@/records/field-inputs';
import { useMe } from '@/session/session';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { roles, useRoleLabel } from './queries';

export function RoleForm(props: FormProps<Form>) {
  const t = useText(messages);
  const language = useLanguage();
  const record = useRecordForm(roles, props);
  const [name, copyOf] = useWatch({ control: record.form.control, name: ['name', 'copyOf'] });
  const isNew = !props.draft.base;
  const originalId = isNew && props.draft.values.copyOf;
  const original = roles.useNames().copyOf?.(originalId || '') ?? t('deletedRole');
  const shownAs = useRoleLabel()(name);
  const widest = useMe().dataScope ?? dataScopes.everything;
  const scopes = dataScopeField.options
    .filter(({ value }) => value >= widest)
    .map(({ value, label }) => ({ value: String(value), label: say(label, language) }));
  const instead = {
    name: <FieldInput id="name" hint={shownAs !== name && t('translated', { shownAs })} />,
    dataScope: (
      <ChoiceField
        {...record.field('dataScope')}
        options={scopes}
        hint={say(dataScopeField.help, language)}
      />
    ),
  };
  return (
    <DescribedDrawer collection={roles} record={originalId ? { ...record, title: t('copyRole') } : record}>
      <FieldInputs instead={instead} />
      {originalId && (
        <ChoiceField
          {...record.field('copyOf')}
          options={[
            { value: originalId, label: t('sameAs', { name: original }) },
            { value: '', label: t('noneYet') },
          ]}
          hint={copyOf && t('copyHint')}
        />
      )}
      {isNew && !copyOf && <Muted>{t('noPermissionsYet')}</Muted>}
    </DescribedDrawer>
  );
}
