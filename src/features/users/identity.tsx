import { Stack } from '@chakra-ui/react';
import type { Result } from '#contract/endpoint';
import { singleSignOnApi } from '#contract/single-sign-on';
import type { User } from '#contract/users';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { extendMessages } from '@/i18n/messages';
import { ask } from '@/ui/ask';
import { FactList } from '@/ui/fact-list';
import { toast } from '@/ui/toast';
import { messages } from './messages';

const { t } = extendMessages(messages, {
  identityTitle: ['Single sign-on of {{name}}', '{{name}} 的单点登录'],
  notLinked: [
    'Not linked. Their first single sign-on links this account, if the provider has verified its email address.',
    '尚未关联。对方首次单点登录时，若身份提供方已验证此账号的邮箱，即会自动关联。',
  ],
  issuer: ['Provider', '身份提供方'],
  subject: ['Known there as', '在该处的标识'],
  linkedAt: ['Linked', '关联时间'],
  unlinkNote: [
    'Unlinking signs them out everywhere. The next person who comes with this account’s email address is linked anew. To keep someone out, disable the account.',
    '解除关联后，其所有登录将失效；下一个使用此账号邮箱单点登录的人会被重新关联。如需禁止登录，请停用账号。',
  ],
  unlink: ['Unlink', '解除关联'],
  unlinked: ['The account is unlinked', '已解除关联'],
});

function Identity({ issuer, subject, createTime }: NonNullable<Result<typeof singleSignOnApi.identity>>) {
  const { dateTime } = useFormat();
  return (
    <Stack gap="4">
      <FactList facts={{ issuer, subject, linkedAt: dateTime(createTime) }} labelOf={(name) => t(name)} />
      <p>{t('unlinkNote')}</p>
    </Stack>
  );
}

/** Shows who a user is to the single sign-on provider, and offers to undo that link. */
export async function showIdentity({ id, nickname }: User) {
  const params = { id };
  const title = t('identityTitle', { name: nickname });
  const identity = await runAction(title, (options) => call(singleSignOnApi.identity, { params }, options));
  if (identity === undefined) return;

  const answer = await ask({
    title,
    body: identity ? <Identity {...identity} /> : t('notLinked'),
    dismiss: common.t('close'),
    answers: identity ? [{ value: 'unlink', label: t('unlink'), danger: true }] : [],
  });
  if (!answer) return;
  await runAction(t('unlink'), async (options) => {
    await call(singleSignOnApi.unlink, { params }, options);
    toast('success', t('unlinked'));
  });
}
