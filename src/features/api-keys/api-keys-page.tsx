import { Button, chakra } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod/mini';
import { type ApiKey, apiKeyApi, type ApiKeyQuery, apiKeySorts } from '#contract/api-keys';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { useRoleLabel } from '@/features/roles/queries';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { disabledBy } from '@/manage/table/row-controls';
import { pagedQuery, useListSource } from '@/manage/use-list';
import { pagedParams, useFilters } from '@/manage/view';
import { useIsOffline } from '@/offline/react';
import { useIsPhone } from '@/preferences/screen';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import { ask } from '@/ui/ask';
import { useKeptState } from '@/ui/kept-state';
import { Tag, type Tone } from '@/ui/tag';
import { Fact, Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { Warning } from '@/ui/warning';
import { KeyForm, type MadeKey } from './key-form';
import { messages } from './messages';
import { ShownKey } from './shown-key';

const view = { search: z.omit(z.object(pagedParams(apiKeySorts)), { status: true }) };

const tones: Record<ApiKey['state'], Tone> = {
  active: 'success',
  limited: 'warning',
  expired: 'info',
  'role-disabled': 'danger',
  'maker-disabled': 'danger',
};

const reloadKeys = () => reloadAfter({ resource: 'api-keys', context: {} });

function RevokeButton({
  apiKey: { id, name, stronger },
  onRevoked,
}: {
  apiKey: ApiKey;
  onRevoked: () => void;
}) {
  const t = useText(messages);
  const offline = useIsOffline();
  const label = t('revokeNamed', { name });

  async function revoke() {
    const answers = [{ value: 'revoke', label: t('revoke'), danger: true }];
    if (!(await ask({ title: t('revokeTitle', { name }), body: t('revokeBody'), answers }))) return;
    await runAction(label, async (options) => {
      await call(apiKeyApi.revoke, { params: { id } }, options);
      toast('success', t('revoked'));
      onRevoked();
    });
    await reloadKeys();
  }

  return (
    <Button
      variant="ghost"
      aria-label={label}
      onClick={() => void revoke()}
      {...disabledBy(stronger ? t('stronger') : offline && common.t('needsConnection'))}
    >
      {t('revoke')}
    </Button>
  );
}

export function ApiKeysPage() {
  const t = useText(messages);
  const format = useFormat();
  const roleLabel = useRoleLabel();
  const filters = useFilters(view);
  const [can, { userId }, offline, phone] = [useCan(), useMe(), useIsOffline(), useIsPhone()];
  const [isMaking, setMaking] = useKeptState('making', false);
  const [made, setMade] = useState<MadeKey>();

  const query: ApiKeyQuery = pagedQuery(filters.values);
  const { answer, status } = useListSource<ApiKey>('api-keys', query, (signal) =>
    call(apiKeyApi.page, { query }, { signal }),
  );
  const list = { ...status, rows: answer?.list ?? [], total: answer?.total ?? 0 };

  const mayMake = can('sys:api-key:add');
  const mayRevoke = ({ makerId }: ApiKey) => can('sys:api-key:delete') || (mayMake && makerId === userId);
  const add = mayMake && (
    <Button
      variant="solid"
      onClick={() => setMaking(true)}
      {...disabledBy(offline && common.t('needsConnection'))}
    >
      <Plus />
      {t('create')}
    </Button>
  );

  const roleOf = ({ roleName }: ApiKey) => roleLabel(roleName ?? '');
  const stateOf = ({ state }: ApiKey) => <Tag tone={tones[state]}>{t(state)}</Tag>;
  const lastUse = ({ lastUsedAt }: ApiKey) => format.dateTime(lastUsedAt) || t('unused');
  const time = (id: (typeof apiKeySorts)[number], text: (key: ApiKey) => string): Column<ApiKey> => ({
    id,
    header: t(id),
    sortable: true,
    cell: (key) => <Fact>{text(key)}</Fact>,
  });

  const columns: Column<ApiKey>[] = [
    {
      id: 'name',
      header: t('name'),
      sortable: true,
      cell: ({ name, ending }) => (
        <chakra.div minW="6rem" lineHeight="1.3">
          <chakra.p fontWeight="medium" overflowWrap="anywhere">
            {name}
          </chakra.p>
          <Muted>…{ending}</Muted>
        </chakra.div>
      ),
    },
    { id: 'role', header: t('role'), cell: roleOf },
    { id: 'state', header: t('state'), cell: stateOf },
    { id: 'maker', header: t('maker'), cell: (key) => key.makerName },
    { ...time('createTime', (key) => format.date(key.createTime)), optional: 'if narrow' },
    time('expiresAt', (key) => format.date(key.expiresAt) || t('never')),
    time('lastUsedAt', lastUse),
  ];

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      actions={!phone && add}
      aboveRows={phone && add}
      warning={made && !made.key && <Warning lines={[t('answerLost', { name: made.name })]} />}
      columns={columns}
      card={(key) => ({
        title: key.name,
        subtitle: [`…${key.ending}`, roleOf(key), key.makerName].join(' · '),
        footer: (
          <>
            {stateOf(key)}
            {key.lastUsedAt && t('lastUsedAt')} {lastUse(key)}
            {key.expiresAt && ` · ${t('expiresAt')} ${format.date(key.expiresAt)}`}
          </>
        ),
      })}
      menu={(key) =>
        mayRevoke(key) && (
          <RevokeButton apiKey={key} onRevoked={() => made?.name === key.name && setMade(undefined)} />
        )
      }
    >
      <Pager list={list} filters={filters} />
      {isMaking && (
        <KeyForm
          onClose={() => setMaking(false)}
          onMade={(key) => {
            setMaking(false);
            setMade(key);
            void reloadKeys();
          }}
        />
      )}
      {made?.key && <ShownKey name={made.name} secret={made.key} onClose={() => setMade(undefined)} />}
    </ListPage>
  );
}
