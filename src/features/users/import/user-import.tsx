import { Button } from '@chakra-ui/react';
import { KeyRound } from 'lucide-react';
import { useRef } from 'react';
import { userFiles } from '#contract/user-files';
import { isOffered } from '@/api/features';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { ImportDrawer } from '@/imports/import-drawer';
import type { Report } from '@/imports/send-file';
import { disabledBy } from '@/manage/table/row-controls';
import { useLinkTo } from '@/manage/view';
import { useIsOffline } from '@/offline/react';
import { useKeptState } from '@/ui/kept-state';
import { notify } from '@/ui/toast';
import { passwordRules } from '../passwords';
import type { Person } from '../passwords/use-issuing';
import { users, usersView } from '../queries';
import { useRoleChoices } from '../use-role-choices';
import { messages } from './messages';

interface Props {
  /** For new users whose row names no department. */
  deptId: string | undefined;
  onIssuePasswords: ((people: Person[]) => void) | undefined;
  onClose: () => void;
}

const nobody: Person[] = [];

/** The import of users, which leads on to their passwords. */
export function UserImport({ deptId, onIssuePasswords, onClose }: Props) {
  const t = useText(messages);
  const needsConnection = useIsOffline() && common.t('needsConnection');
  const roles = useRoleChoices();
  const linkTo = useLinkTo(usersView);
  const { areIssued } = passwordRules();

  // From every file so far, so that importing the fixed rows does not lose those before them.
  const [newUsers, setNewUsers] = useKeptState('newUsers', nobody);
  const mayHaveAdded = useRef(newUsers.length > 0);
  const isClosed = useRef(false);

  function pointToPasswords() {
    const to = linkTo?.({ passwordState: 'none' });
    if (mayHaveAdded.current && areIssued)
      notify('info', t('withoutPasswords'), to && { label: t('showThem'), to });
  }

  function noteSaved(report: Report | undefined) {
    // With their state, so that a password which a colleague gives them meanwhile is not replaced.
    const added = (report?.newUsers ?? []).map((user): Person => ({ ...user, passwordState: 'none' }));
    setNewUsers((earlier) => [...earlier, ...added]);
    mayHaveAdded.current ||= !report || report.added > 0;
    if (isClosed.current) pointToPasswords();
  }

  function close() {
    isClosed.current = true;
    pointToPasswords();
    onClose();
  }

  function issuePasswords() {
    onClose();
    onIssuePasswords?.(newUsers);
  }

  return (
    <ImportDrawer
      files={userFiles}
      collection={users}
      defaults={{ deptId }}
      options={{ roleIds: roles }}
      advice={
        areIssued ? t(isOffered({ feature: 'single-sign-on' }) ? 'matchedByEmail' : 'noPasswords') : undefined
      }
      next={(isLast, leave) =>
        onIssuePasswords &&
        newUsers.length > 0 && (
          <Button
            variant={isLast ? 'solid' : 'outline'}
            onClick={() => leave(issuePasswords)}
            {...disabledBy(needsConnection)}
          >
            <KeyRound />
            {t('issuePasswords')}
          </Button>
        )
      }
      onSaved={noteSaved}
      onClose={close}
    />
  );
}
