import { useMemo } from 'react';
import type { UserForm as Form } from '#contract/users';
import { useDictionary } from '@/features/dictionaries/queries';
import { useGrantableRoles, useRoleLabel, useRoleNames } from '@/features/roles/queries';
import { departmentChoices } from '@/fields/department-picker';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, PickerField, SetField, StatusField, TextField } from '@/manage/fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { isDoomed } from '@/manage/table/row-controls';
import { TermTag } from '@/manage/term-tag';
import { useRecordForm } from '@/manage/use-record-form';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { useDepartments } from '@/sync/departments';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { passwordRules } from './passwords';
import { users } from './queries';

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

  return (
    <RecordDrawer record={record}>
      <TextField
        {...record.field('username')}
        required
        autoCapitalize="none"
        readOnly={Boolean(base)}
        hint={!base && t('usernameHint')}
      />
      <TextField {...record.field('nickname')} required />
      <PickerField
        {...record.field('deptId')}
        required
        options={departments}
        placeholder={t('chooseDepartment')}
      />
      <SetField
        {...record.field('roleIds')}
        required
        options={roles}
        hint={withheld.length > 0 && t('ownRoles')}
      />
      <TextField {...record.field('mobile')} type="tel" />
      <TextField
        {...record.field('email')}
        inputMode="email"
        autoCapitalize="none"
        readOnly={emailIsFixed}
        hint={emailIsFixed && t(isOwn ? 'ownEmail' : 'guardedEmail')}
      />
      {genders.length > 0 && <ChoiceField {...record.field('gender')} options={genders} />}
      <StatusField {...record.field('status')} />
      {!base && passwordRules().areIssued && <Muted>{t('noPasswordYet')}</Muted>}
    </RecordDrawer>
  );
}
