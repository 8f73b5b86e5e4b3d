import { useMemo } from 'react';
import type { UserForm as Form } from '#contract/users';
import { isOffered } from '@/api/features';
import { useGrantableRoles, useRoleLabel, useRoleNames } from '@/features/roles/queries';
import { departmentChoices } from '@/fields/department-picker';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, PickerField, SetField } from '@/manage/fields';
import { isDoomed } from '@/manage/table/row-controls';
import { TermTag } from '@/manage/term-tag';
import { useRecordForm } from '@/manage/use-record-form';
import { DescribedDrawer } from '@/records/described-drawer';
import { FieldInput, FieldInputs } from '@/records/field-inputs';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { useDepartments } from '@/sync/options/departments';
import { useDictionary } from '@/sync/options/use-dictionary';
import { Muted } from '@/ui/text';
import { formMessages as messages } from './form-messages';
import { passwordRules } from './passwords';
import { users } from './queries';

const firstFields = ['username', 'nickname', 'deptId', 'roleIds', 'mobile', 'email'];

export function UserForm(props: FormProps<Form>) {
  const t = useText(messages);
  const record = useRecordForm(users, props);
  const { values, base } = props.draft;
  const isOwn = useMe().userId === props.draft.id;

  const known = useDepartments();
  const departments = useMemo(
    () =>
      departmentChoices(known, (unit) => unit.id === values.deptId || (unit.status !== 0 && !isDoomed(unit))),
    [known, values.deptId],
  );

  // A role that the editor may not grant still shows, so that saving does not drop it unseen.
  const roleNames = useRoleNames();
  const grantable = useGrantableRoles();
  const roleLabel = useRoleLabel();
  const withheld = [...grantable.values()]
    .filter(({ id, othersOnly }) => isOwn && othersOnly && !values.roleIds.includes(id))
    .map(({ id }) => id);
  const offered = [...grantable.keys()].filter((id) => !withheld.includes(id));
  const roles = [...new Set([...offered, ...values.roleIds])].map((id) => ({
    value: id,
    label: (
      <TermTag
        term={{ label: roleLabel(roleNames.get(id) ?? t('otherRole')), pending: grantable.get(id)?.pending }}
      />
    ),
  }));

  const genders = useDictionary('gender').labels.map((term) => ({
    value: term.value,
    label: <TermTag term={{ ...term, tagType: '' }} />,
  }));

  const setsPasswords = useCan()('sys:user:reset-password');
  const emailIsFixed = Boolean(base) && passwordRules().areRecoveredByEmail && (isOwn || !setsPasswords);

  const instead = {
    username: base ? <FieldInput id="username" readOnly hint={false} /> : <FieldInput id="username" />,
    deptId: (
      <PickerField
        {...record.field('deptId')}
        required
        options={departments}
        placeholder={t('chooseDepartment')}
      />
    ),
    roleIds: (
      <SetField
        {...record.field('roleIds')}
        required
        options={roles}
        hint={withheld.length > 0 && t('ownRoles')}
      />
    ),
    email: (
      <FieldInput
        id="email"
        readOnly={emailIsFixed}
        hint={emailIsFixed && t(isOwn ? 'ownEmail' : 'guardedEmail')}
      />
    ),
    gender: genders.length > 0 && <ChoiceField {...record.field('gender')} options={genders} />,
    // Users choose their own, in the personal centre.
    avatar: null,
  };

  return (
    <DescribedDrawer collection={users} record={record}>
      <FieldInputs first={firstFields} instead={instead} />
      {!base && passwordRules().areIssued && (
        <Muted>{t(isOffered({ feature: 'single-sign-on' }) ? 'matchedByEmail' : 'noPasswordYet')}</Muted>
      )}
    </DescribedDrawer>
  );
}
