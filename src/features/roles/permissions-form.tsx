import { useController } from 'react-hook-form';
import * as z from 'zod/mini';
import { menuApi, type MenuOption } from '#contract/menus';
import { type Role, roleApi } from '#contract/roles';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { serverHas } from '@/api/features';
import { useText } from '@/i18n/messages';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { FormError } from '@/ui/field';
import { toast } from '@/ui/toast';
import { tickedAmong } from './grants';
import { messages } from './messages';
import { PermissionTree } from './permission-tree';
import { roles } from './queries';

export interface Grant {
  role: Role;
  tree: MenuOption[];
  base: string[];
}

/** Always from the server: a stored copy could show rights that the role no longer has. */
export async function loadGrant(role: Role, options: ActionOptions): Promise<Grant> {
  const [tree, base] = await Promise.all([
    call(menuApi.options, {}, options),
    call(roleApi.menuIds, { params: { id: role.id } }, options),
  ]);
  return { role, tree, base: base.toSorted() };
}

const schema = z.object({ menuIds: z.array(z.string()) });

export function PermissionsForm({
  grant: { role, tree, base },
  onClose,
}: {
  grant: Grant;
  onClose: () => void;
}) {
  const t = useText(messages);
  const { form, fail } = useCheckedForm(schema, { menuIds: base });
  const { field, fieldState } = useController({ control: form.control, name: 'menuIds' });

  async function submit({ menuIds }: { menuIds: string[] }, options: ActionOptions) {
    await call(
      roleApi.grant,
      {
        params: { id: role.id },
        body: serverHas('role-details') ? { menuIds: tickedAmong(tree, menuIds), base } : menuIds,
      },
      options,
    );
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
