import { captchaModes, type ConfigForm as Form, isSettingKey, type SettingKey } from '#contract/config';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, TextField } from '@/manage/fields';
import { useRecordForm } from '@/manage/use-record-form';
import { DescribedDrawer } from '@/records/described-drawer';
import { FieldInputs } from '@/records/field-inputs';
import { messages } from './messages';
import { config } from './queries';

function BuiltInValue({ setting }: { setting: SettingKey }) {
  const t = useText(messages);
  const field = {
    name: 'configValue',
    label: t(setting),
    hint: t(`about ${setting}`),
    required: true,
  };
  if (setting !== 'auth.captcha') return <TextField {...field} inputMode="numeric" />;
  return <ChoiceField {...field} options={captchaModes.map((value) => ({ value, label: t(value) }))} />;
}

export function ConfigForm(props: FormProps<Form>) {
  const key = props.draft.base?.configKey ?? '';
  const builtIn = isSettingKey(key) && {
    configName: null,
    configKey: null,
    configValue: <BuiltInValue setting={key} />,
  };
  return (
    <DescribedDrawer collection={config} record={useRecordForm(config, props)}>
      <FieldInputs instead={builtIn || {}} />
    </DescribedDrawer>
  );
}
