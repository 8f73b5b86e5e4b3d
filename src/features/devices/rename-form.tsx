import { deviceApi, type ManagedDevice } from '#contract/devices';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { TextField } from '@/manage/fields';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useKeptForm } from '@/manage/form/use-kept-form';
import { toast } from '@/ui/toast';
import { reloadDevices } from './confirmations';
import { messages } from './messages';
import { nameOf } from './words';

export function RenameForm({ device, onClose }: { device: ManagedDevice; onClose: () => void }) {
  const t = useText(messages);
  const { form, fail } = useCheckedForm(deviceApi.rename.body, { name: device.name });
  useKeptForm('rename', form);

  async function rename(body: { name: string }, options: ActionOptions) {
    await call(deviceApi.rename, { params: { id: device.id }, body }, options);
    toast('success', t('renamed'));
    onClose();
    void reloadDevices();
  }

  return (
    <FormDrawer
      title={t('renameTitle', { name: nameOf(device) })}
      form={form}
      submit={(body, options) => rename(body, options).catch(fail)}
      onClose={onClose}
    >
      <TextField name="name" label={t('newName')} required hint={t('nameHint')} />
    </FormDrawer>
  );
}
