import * as z from 'zod/mini';
import { apiKeyApi, apiKeyForm } from '#contract/api-keys';
import { problem } from '#contract/problem';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { isAnswerLost } from '@/api/errors';
import { useGrantableRoles, useRoleLabel } from '@/features/roles/queries';
import { useText } from '@/i18n/messages';
import { PickerField, TextField } from '@/manage/fields';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useKeptForm } from '@/manage/form/use-kept-form';
import { messages } from './messages';

/** Here `expiresAt` is the key's last day. */
const typedForm = z.extend(apiKeyForm, { expiresAt: z.union([z.literal(''), z.iso.date()], problem('day')) });
type Typed = z.output<typeof typedForm>;

const endOf = (day: string) => (day ? new Date(`${day}T23:59:59`).toISOString() : null);

/** Without `key` if it was made, but the answer was lost. */
export interface MadeKey {
  name: string;
  key?: string;
}

export function KeyForm({ onMade, onClose }: { onMade: (made: MadeKey) => void; onClose: () => void }) {
  const t = useText(messages);
  const roleLabel = useRoleLabel();
  const roles = Array.from(useGrantableRoles().values(), ({ id, name }) => ({
    value: id,
    label: roleLabel(name),
  }));
  const { form, fail } = useCheckedForm<Typed>(typedForm, { name: '', roleId: '', expiresAt: '' });
  useKeptForm('key', form);

  async function make({ name, roleId, expiresAt }: Typed, options: ActionOptions) {
    try {
      const { key } = await call(
        apiKeyApi.create,
        { body: { name, roleId, expiresAt: endOf(expiresAt) } },
        options,
      );
      onMade({ name, key });
    } catch (error) {
      if (isAnswerLost(error)) onMade({ name });
      else fail(error);
    }
  }

  return (
    <FormDrawer title={t('create')} form={form} submit={make} submitLabel={t('make')} onClose={onClose}>
      <TextField name="name" label={t('name')} required hint={t('nameHint')} />
      <PickerField
        name="roleId"
        label={t('role')}
        required
        hint={t('roleHint')}
        options={roles}
        placeholder={t('chooseRole')}
      />
      <TextField name="expiresAt" type="date" label={t('lastDay')} hint={t('lastDayHint')} />
    </FormDrawer>
  );
}
