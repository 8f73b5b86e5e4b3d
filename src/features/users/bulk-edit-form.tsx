import { chakra } from '@chakra-ui/react';
import { type ReactNode, useMemo } from 'react';
import { type FieldValues, type UseFormReturn, useWatch } from 'react-hook-form';
import * as z from 'zod/mini';
import type { User, UserForm } from '#contract/users';
import { departmentChoices } from '@/fields/department-picker';
import { defineMessages, useText } from '@/i18n/messages';
import { draftOf } from '@/manage/collection';
import { ChoiceField, PickerField } from '@/manage/fields';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useKeptForm } from '@/manage/form/use-kept-form';
import { changeEach } from '@/manage/saving/bulk-actions';
import { LeftOut } from '@/manage/saving/left-out';
import { Lines, namesShown } from '@/manage/saving/lines';
import { useSavedOnce } from '@/manage/saving/use-saved-once';
import { isDoomed } from '@/manage/table/row-controls';
import { useDepartments } from '@/sync/options/departments';
import { formMessages as messages } from './form-messages';
import { users } from './queries';
import { useRoleChoices } from './use-role-choices';

const bulkMessages = defineMessages('users-in-bulk', {
  moveTitle: [['Move 1 user', 'Move {{count, number}} users'], '调整 {{count, number}} 名用户的部门'],
  roleTitle: [
    ['Give 1 user a role', 'Give {{count, number}} users a role'],
    '为 {{count, number}} 名用户授予角色',
  ],
  newDepartment: ['New department', '调入部门'],
  alreadyThere: [
    ['1 of them is there already.', '{{count, number}} of them are there already.'],
    '其中 {{count, number}} 人已在该部门。',
  ],
  alreadyHeld: [
    ['1 of them has it already.', '{{count, number}} of them have it already.'],
    '其中 {{count, number}} 人已拥有该角色。',
  ],
  noRoles: ['There is no role that you may give.', '没有你可以授予的角色。'],
  otherRoles: ['Their other roles', '原有角色'],
  keep: ['Keep them', '保留'],
  remove: ['Take them away', '移除'],
  give: ['Give the role', '授予角色'],
});

/** An edit of one field of the selected users. */
export interface BulkEdit {
  field: 'deptId' | 'roleIds';
  /** As they were when the form opened. These are the edits' bases, so a colleague's later change is not overwritten. */
  rows: readonly User[];
  /** Why others of the selected cannot have it. */
  leftOut: readonly string[];
}

interface Props extends BulkEdit {
  /** Gets the ids of those whose edit is saved or on its way. */
  onChanged: (ids: readonly string[]) => void;
  onClose: () => void;
}

interface FrameProps<Form extends FieldValues> extends Props {
  title: string;
  submitLabel: string;
  form: UseFormReturn<Form>;
  edit: (chosen: Form, user: UserForm) => Partial<UserForm>;
  children: ReactNode;
}

function BulkDrawer<Form extends FieldValues>(props: FrameProps<Form>) {
  const own = useText(messages);
  const { title, submitLabel, form, edit, rows, leftOut, onChanged, onClose, children } = props;
  useKeptForm('bulk edit', form);
  const savingOnce = useSavedOnce('bulk edit', onClose);

  async function submit(chosen: Form) {
    const drafts = rows.map((row) => draftOf(users, row));
    const ids = rows.map(({ id }) => id);
    onChanged(await savingOnce(ids, () => changeEach(users, drafts, (user) => edit(chosen, user))));
    onClose();
  }

  return (
    <FormDrawer {...{ title, submitLabel, form, submit, onClose }}>
      {children}
      <div>
        <chakra.p mb="1.5" fontWeight="medium">
          {own('plural')}
        </chakra.p>
        <Lines lines={rows.map(({ nickname }) => nickname)} most={namesShown} />
        <LeftOut reasons={leftOut} />
      </div>
    </FormDrawer>
  );
}

const chosenId = z.string().check(z.minLength(1));
const moveSchema = z.object({ deptId: chosenId });

function MoveForm(props: Props) {
  const t = useText(bulkMessages);
  const own = useText(messages);
  const { form } = useCheckedForm<FieldValues>(moveSchema, { deptId: null });
  const deptId: unknown = useWatch({ control: form.control, name: 'deptId' });
  const known = useDepartments();
  const options = useMemo(
    () => departmentChoices(known, (unit) => unit.status !== 0 && !isDoomed(unit)),
    [known],
  );
  const there = deptId ? props.rows.filter((user) => user.deptId === deptId).length : 0;

  return (
    <BulkDrawer
      {...props}
      title={t('moveTitle', { count: props.rows.length })}
      submitLabel={own('move')}
      form={form}
      edit={(chosen) => chosen}
    >
      <PickerField
        name="deptId"
        label={t('newDepartment')}
        required
        options={options}
        placeholder={own('chooseDepartment')}
        hint={there > 0 && t('alreadyThere', { count: there })}
      />
    </BulkDrawer>
  );
}

const roleSchema = z.object({ roleId: chosenId, others: z.enum(['keep', 'remove']) });

function RoleForm(props: Props) {
  const t = useText(bulkMessages);
  const own = useText(messages);
  const { form } = useCheckedForm(roleSchema, { roleId: '', others: 'keep' });
  const chosen = useWatch({ control: form.control, name: 'roleId' });
  const options = useRoleChoices();
  const holders = props.rows.filter(({ roleIds }) => roleIds.includes(chosen)).length;

  return (
    <BulkDrawer
      {...props}
      title={t('roleTitle', { count: props.rows.length })}
      submitLabel={t('give')}
      form={form}
      edit={({ roleId, others }, { roleIds }) => ({
        roleIds: others === 'keep' ? [...new Set([...roleIds, roleId])].toSorted() : [roleId],
      })}
    >
      <ChoiceField
        name="roleId"
        label={own('role')}
        required
        options={options}
        hint={options.length === 0 ? t('noRoles') : holders > 0 && t('alreadyHeld', { count: holders })}
      />
      <ChoiceField
        name="others"
        label={t('otherRoles')}
        options={[
          { value: 'keep', label: t('keep') },
          { value: 'remove', label: t('remove') },
        ]}
      />
    </BulkDrawer>
  );
}

/** Moves the selected users to a department, or gives them a role. Each gets an edit of their own in the outbox. */
export const BulkEditForm = (props: Props) =>
  props.field === 'deptId' ? <MoveForm {...props} /> : <RoleForm {...props} />;
