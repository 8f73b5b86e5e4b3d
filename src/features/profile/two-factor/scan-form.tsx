import { chakra } from '@chakra-ui/react';
import { renderSVG } from 'uqr';
import type { Result } from '#contract/endpoint';
import { twoFactorApi } from '#contract/two-factor';
import type { ActionOptions } from '@/actions/action';
import { CodeField } from '@/actions/code-field';
import { isAnswerLost } from '@/api/errors';
import { useText } from '@/i18n/messages';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useMe } from '@/session/session';
import { Code, Muted } from '@/ui/text';
import { messages } from '../messages';
import { confirm } from './secrets';

interface Props extends Result<typeof twoFactorApi.enrol> {
  onConfirmed: (result: Result<typeof twoFactorApi.confirm>) => void;
  /** It is on, but the answer with the recovery codes was lost. */
  onCodesLost: () => void;
  onClose: () => void;
}

export function ScanFields({ secret, uri }: Result<typeof twoFactorApi.enrol>) {
  const t = useText(messages);
  return (
    <>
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
    </>
  );
}

export function ScanForm({ secret, uri, onConfirmed, onCodesLost, onClose }: Props) {
  const t = useText(messages);
  const { form, fail } = useCheckedForm(twoFactorApi.confirm.body, { code: '' });
  const { userId } = useMe();
  const submit = ({ code }: { code: string }, options: ActionOptions) =>
    confirm(userId, code, options).then(onConfirmed, (error: unknown) =>
      isAnswerLost(error) ? onCodesLost() : fail(error),
    );

  return (
    <FormDrawer
      title={t('enrolTitle')}
      form={form}
      submit={submit}
      submitLabel={t('enrol')}
      onClose={onClose}
    >
      <ScanFields secret={secret} uri={uri} />
    </FormDrawer>
  );
}
