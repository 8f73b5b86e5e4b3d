import { chakra } from '@chakra-ui/react';
import { renderSVG } from 'uqr';
import type { Result } from '#contract/endpoint';
import { twoFactorApi } from '#contract/two-factor';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/use-checked-form';
import { CodeField } from '@/session/code-field';
import { Code, Muted } from '@/ui/text';
import { messages } from '../messages';

interface Props extends Result<typeof twoFactorApi.enrol> {
  onConfirmed: (result: Result<typeof twoFactorApi.confirm>) => void;
  onClose: () => void;
}

export function ScanForm({ secret, uri, onConfirmed, onClose }: Props) {
  const t = useText(messages);
  const { form, fail } = useCheckedForm(twoFactorApi.confirm.body, { code: '' });
  return (
    <FormDrawer
      title={t('enrolTitle')}
      form={form}
      submit={(body) => call(twoFactorApi.confirm, { body }).then(onConfirmed, fail)}
      submitLabel={t('enrol')}
      onClose={onClose}
    >
      <p>{t('scan')}</p>
      <chakra.img
        src={`data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 4 }))}`}
        alt={t('qrCode')}
        alignSelf="center"
        boxSize="13rem"
        borderRadius="md"
      />
      <div>
        <Muted>{t('orType')}</Muted>
        <Code userSelect="all">{secret.replaceAll(/.{4}(?!$)/g, '$& ')}</Code>
      </div>
      <CodeField hint={t('appCode')} />
    </FormDrawer>
  );
}
