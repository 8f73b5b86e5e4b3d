import { useController } from 'react-hook-form';
import * as z from 'zod/mini';
import type { ActionOptions } from '@/actions/action';
import { useText } from '@/i18n/messages';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useKeptForm } from '@/manage/form/use-kept-form';
import { FormError } from '@/ui/field';
import { toast } from '@/ui/toast';
import { type Grant, saveGrant } from './grant-calls';
import { messages } from './messages';
import { PermissionTree } from './permission-tree';
import { roles } from './queries';

const schema = z.object({ menuIds: z.array(z.string()) });

export function PermissionsForm({ grant, onClose }: { grant: Grant; onClose: () => void }) {
  const { role, tree, base } = grant;
  const t = useText(messages);
  const { form, fail } = useCheckedForm(schema, { menuIds: base });
  useKeptForm('permissions', form);
  const { field, fieldState } = useController({ control: form.control, name: 'menuIds' });

  async function submit({ menuIds }: { menuIds: string[] }, options: ActionOptions) {
    await saveGrant(grant, menuIds, options);
    toast('success', t('granted'));
    onClose();
  }

  return (
    <FormDrawer
      title={t('permissionsOf', { name: roles.nameOf(role) })}
      width="38rem"
      form={form}
      submit={(values, options) => submit(values, options).catch(fail)}
      onClose={onClose}
    >
      <FormError>{fieldState.error?.message}</FormError>
      <PermissionTree tree={tree} value={field.value} onChange={field.onChange} />
    </FormDrawer>
  );
}
