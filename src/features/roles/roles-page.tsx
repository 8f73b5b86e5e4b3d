import { chakra } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Copy, ShieldCheck } from 'lucide-react';
import { rootRole } from '#contract/permissions';
import { dataScopes, type Role, roleApi, roleList } from '#contract/roles';
import { runAction } from '@/actions/run-action';
import { isOffered } from '@/api/features';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { isUnsent } from '@/manage/table/row-controls';
import { StatusTag } from '@/manage/tags';
import { useRecords } from '@/manage/use-records';
import { useFilters } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import type { Marked } from '@/offline/overlay';
import { useIsOffline } from '@/offline/react';
import { drawCell } from '@/records/cells';
import { useColumnOf } from '@/records/columns';
import { FieldFilters } from '@/records/field-filters';
import { useDescribedList } from '@/records/use-described-list';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { useKeptState } from '@/ui/kept-state';
import { MenuItem } from '@/ui/menu';
import { formOfCopy } from './form-of-copy';
import { type Grant, loadGrant } from './grant-calls';
import { messages } from './messages';
import { PermissionsForm } from './permissions-form';
import { holderCounts, roles, rolesView } from './queries';
import { RoleForm } from './role-form';

export function RolesPage() {
  const t = useText(messages);
  const can = useCan();
  const { number } = useFormat();
  const offline = useIsOffline();
  const filters = useFilters(rolesView);
  const list = useDescribedList<Role>(roleList, roleApi.page, filters);
  const everyRole = useAllRows<Role>('roles').rows;
  const me = useMe();
  const counts = useQuery(holderCounts).data?.data;
  const holdersOf = (role: Role) => counts?.find(({ id }) => id === role.id);
  const holders = (role: Role) => holdersOf(role)?.count ?? 0;

  function isBeyondMe(role: Role) {
    if (role.dataScope < (me.dataScope ?? dataScopes.everything)) return t('widerThanYours');
    return Boolean(me.strongerRoleIds?.includes(role.id)) && t('stronger');
  }
  function isFixed(role: Role) {
    if (role.code === rootRole) return t('rootIsFixed');
    return isBeyondMe(role) || (Boolean(holdersOf(role)?.outOfReach) && t('outOfReach'));
  }
  const isOwn = ({ code }: Role) => me.roles.includes(code) && !me.roles.includes(rootRole) && t('yours');
  const records = useRecords(roles, list.rows, {
    protects: (action, role) => isFixed(role) || (action !== 'update' && isOwn(role)),
  });
  const [grant, setGrant] = useKeptState<Grant | null>('grant', null);

  const column = useColumnOf(roles, drawCell);
  const scope: Column<Role> = { ...column('dataScope'), feature: 'full-rows' };
  const columns: Column<Role>[] = [
    {
      ...column('name'),
      cell: (role) => <chakra.span fontWeight="medium">{roles.nameOf(role)}</chakra.span>,
    },
    column('code'),
    scope,
    {
      id: 'holders',
      header: t('holders'),
      feature: roleApi.holders.feature,
      cell: (role) => counts && number(holders(role)),
    },
    column('sort'),
    column('status'),
    useCommonColumns().created,
  ];

  const menu = (role: Marked<Role>) =>
    can(roleApi.grant) && (
      <>
        <MenuItem
          icon={ShieldCheck}
          label={t('permissions')}
          disabled={
            isFixed(role) || (offline && common.t('needsConnection')) || (isUnsent(role) && t('notOnServer'))
          }
          onSelect={() =>
            void runAction(t('permissions'), (options) => loadGrant(role, options).then(setGrant))
          }
        />
        {records.may.create && isOffered({ feature: 'role-copies' }) && (
          <MenuItem
            icon={Copy}
            label={t('copy')}
            disabled={role.code === rootRole ? t('rootIsNotCopied') : isBeyondMe(role)}
            onSelect={() => records.create(formOfCopy(role, everyRole ?? list.rows))}
          />
        )}
      </>
    );

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      narrowing={<FieldFilters list={roleList} filters={filters} />}
      records={records}
      preset={{ sort: list.total + 1 }}
      columns={columns}
      card={(role) => ({
        title: roles.nameOf(role),
        subtitle: isOffered(scope) ? (
          <>
            {role.code} · {scope.cell(role)}
          </>
        ) : (
          role.code
        ),
        footer: (
          <>
            <StatusTag status={role.status} />
            {counts && t('holderCount', { count: holders(role) })}
          </>
        ),
      })}
      menu={menu}
    >
      <Pager list={list} filters={filters} />
      {records.draft && <RoleForm draft={records.draft} onClose={records.closeForm} />}
      {grant && <PermissionsForm grant={grant} onClose={() => setGrant(null)} />}
    </ListPage>
  );
}
