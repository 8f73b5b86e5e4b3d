import { captchaModes, type ConfigForm as Form, isSettingKey, type SettingKey } from '#contract/config';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, LongTextField, TextField } from '@/manage/fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { useRecordForm } from '@/manage/use-record-form';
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
  const t = useText(messages);
  const record = useRecordForm(config, props);
  const key = props.draft.base?.configKey ?? '';
  return (
    <RecordDrawer record={record}>
      {isSettingKey(key) ? (
        <BuiltInValue setting={key} />
      ) : (
        <>
          <TextField {...record.field('configName')} required />
          <TextField {...record.field('configKey')} required autoCapitalize="none" hint={t('keyHint')} />
          <TextField {...record.field('configValue')} required autoCapitalize="none" />
        </>
      )}
      <LongTextField {...record.field('remark')} />
    </RecordDrawer>
  );
}
