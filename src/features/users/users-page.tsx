import { Button } from '@chakra-ui/react';
import { KeyRound, Link, ShieldOff } from 'lucide-react';
import { rootRole } from '#contract/permissions';
import { outranks } from '#contract/roles';
import { userFiles } from '#contract/user-files';
import type { User } from '#contract/users';
import { showError } from '@/actions/error-text';
import { isOffered } from '@/api/features';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { ImportButton } from '@/imports/import-button';
import { DayRangeFilter, StatusFilter } from '@/manage/filters';
import { ListPage } from '@/manage/list-page';
import { manageMessages } from '@/manage/messages';
import { Pager } from '@/manage/pager';
import { splitProtected } from '@/manage/saving/split-protected';
import { isQueued } from '@/manage/saving/write';
import { disabledBy, isDoomed, isUnsent } from '@/manage/table/row-controls';
import { useRecords } from '@/manage/use-records';
import { useFilters } from '@/manage/view';
import type { Marked } from '@/offline/overlay';
import { useIsOffline } from '@/offline/react';
import { useHasRoomForPanel } from '@/preferences/screen';
import { ListExport } from '@/records/list-export';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { useKeptState } from '@/ui/kept-state';
import { MenuItem } from '@/ui/menu';
import { onDemand } from '@/ui/on-demand';
import type { BulkEdit } from './bulk-edit-form';
import { DepartmentTree } from './department-tree';
import { messages } from './messages';
import { passwordRules } from './passwords';
import type { Person } from './passwords/use-issuing';
import { users, usersView } from './queries';
import { useUserList } from './use-user-list';
import { useUserCells } from './user-cells';
import { RoleFilter, SignInFilter } from './user-filters';

// This is the page that most links lead to, so what it opens is not part of its first download.
const UserForm = onDemand(async () => (await import('./user-form')).UserForm);
const PasswordForm = onDemand(async () => (await import('./password-form')).PasswordForm);
const PasswordSheet = onDemand(async () => (await import('./passwords/password-sheet')).PasswordSheet);
const IssueToAll = onDemand(async () => (await import('./passwords/issue-to-all')).IssueToAll);
const BulkEditForm = onDemand(async () => (await import('./bulk-edit-form')).BulkEditForm);
const UserImport = onDemand(async () => (await import('./import/user-import')).UserImport);
const DepartmentPicker = onDemand(async () => (await import('./department-picker')).DepartmentPicker);

const explainLeftOut = (reasons: readonly string[], remaining: number) =>
  import('@/manage/saving/left-out').then((part) => part.explainLeftOut(reasons, remaining), showError);
const confirmClearTwoFactor = (user: User) =>
  import('./clear-two-factor').then((part) => part.confirmClearTwoFactor(user), showError);
const showIdentity = (user: User) => import('./identity').then((part) => part.showIdentity(user), showError);

export function UsersPage() {
  const t = useText(messages);
  const can = useCan();
  const me = useMe();
  const hasTree = useHasRoomForPanel();
  const offline = useIsOffline();
  const filters = useFilters(usersView);
  const { list, query } = useUserList(filters.values);
  const isStronger = (user: User) => outranks(user, me) && t('stronger');
  const isSelfOrStronger = (user: User) => (user.id === me.userId ? t('yourself') : isStronger(user));
  const records = useRecords(users, list.rows, {
    protects: (action, user) => (action === 'update' ? isStronger(user) : isSelfOrStronger(user)),
  });
  const { columns, card } = useUserCells(filters.values.sort);
  const [passwordFor, setPasswordFor] = useKeptState<User | null>('passwordFor', null);

  const [importing, setImporting] = useKeptState('importing', false);
  const [sheetFor, setSheetFor] = useKeptState<readonly Person[] | null>('sheetFor', null);

  const [bulkEdit, setBulkEdit] = useKeptState<BulkEdit | null>('bulkEdit', null);

  const needsConnection = offline && common.t('needsConnection');
  const { areIssued, areOff } = passwordRules();
  const issuesPasswords = can('sys:user:reset-password') && areIssued && !areOff;
  const showsNewcomers = query.passwordState ? query.passwordState !== 'own' : query.hasSignedIn === false;
  const editsInBulk = records.may.update && isQueued(users);
  const department = { value: filters.values.deptId, onChange: (deptId?: string) => filters.set({ deptId }) };

  async function issuePasswords(rows: readonly Marked<User>[]) {
    const whyNot = (user: Marked<User>) => isSelfOrStronger(user) || (isUnsent(user) && t('notOnServer'));
    const { allowed, leftOut } = splitProtected(users, rows, whyNot);
    if (await explainLeftOut(leftOut, allowed.length)) setSheetFor(allowed);
  }

  /** Moving oneself, or taking other roles, could cost the rights that the rest of the edits need. */
  function editTicked(field: BulkEdit['field']) {
    const whyNot = (user: Marked<User>) => isSelfOrStronger(user) || (isDoomed(user) && t('beingDeleted'));
    const { allowed, leftOut } = splitProtected(users, records.tickedRows(), whyNot);
    if (allowed.length > 0) setBulkEdit({ field, rows: allowed, leftOut });
    else void explainLeftOut(leftOut, 0);
  }

  const menu = (user: Marked<User>) =>
    can('sys:user:reset-password') && (
      <>
        {(!areOff || me.roles.includes(rootRole)) && (
          <MenuItem
            icon={KeyRound}
            label={t('setPassword')}
            disabled={isStronger(user) || needsConnection || (isUnsent(user) && t('notOnServer'))}
            onSelect={() => setPasswordFor(user)}
          />
        )}
        {isOffered({ feature: 'single-sign-on' }) && (
          <MenuItem
            icon={Link}
            label={t('singleSignOn')}
            disabled={isStronger(user) || needsConnection || (isUnsent(user) && t('notOnServer'))}
            onSelect={() => void showIdentity(user)}
          />
        )}
        {user.twoFactor === 1 && user.id !== me.userId && (
          <MenuItem
            icon={ShieldOff}
            label={t('clearTwoFactor')}
            disabled={isStronger(user) || needsConnection}
            onSelect={() => void confirmClearTwoFactor(user)}
          />
        )}
      </>
    );

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      aside={hasTree && <DepartmentTree {...department} />}
      narrowing={
        <>
          {!hasTree && <DepartmentPicker {...department} />}
          <StatusFilter filters={filters} />
          <RoleFilter filters={filters} />
          <SignInFilter filters={filters} />
          <DayRangeFilter filters={filters} label={manageMessages.t('created')} />
        </>
      }
      actions={
        <>
          <ImportButton files={userFiles} onClick={() => setImporting(true)} />
          <ListExport files={userFiles} list={list} query={query} />
        </>
      }
      bulk={
        (editsInBulk || issuesPasswords) && (
          <>
            {editsInBulk && <Button onClick={() => editTicked('deptId')}>{t('move')}</Button>}
            {editsInBulk && <Button onClick={() => editTicked('roleIds')}>{t('giveRole')}</Button>}
            {issuesPasswords && (
              <Button
                onClick={() => void issuePasswords(records.tickedRows())}
                {...disabledBy(needsConnection)}
              >
                <KeyRound />
                {t('temporaryPasswords')}
              </Button>
            )}
          </>
        )
      }
      aboveRows={
        issuesPasswords && showsNewcomers && <IssueToAll list={list} query={query} onFound={issuePasswords} />
      }
      records={records}
      preset={{ deptId: department.value ?? null }}
      columns={columns}
      card={card}
      menu={menu}
    >
      <Pager list={list} filters={filters} />
      {records.draft && <UserForm draft={records.draft} onClose={records.closeForm} />}
      {passwordFor && <PasswordForm user={passwordFor} onClose={() => setPasswordFor(null)} />}
      {importing && (
        <UserImport
          deptId={department.value}
          onIssuePasswords={issuesPasswords ? setSheetFor : undefined}
          onClose={() => setImporting(false)}
        />
      )}
      {bulkEdit && (
        <BulkEditForm {...bulkEdit} onChanged={records.untick} onClose={() => setBulkEdit(null)} />
      )}
      {sheetFor && <PasswordSheet people={sheetFor} onClose={() => setSheetFor(null)} />}
    </ListPage>
  );
}
