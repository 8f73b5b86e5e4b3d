import { Button, Flex } from '@chakra-ui/react';
import { KeyRound } from 'lucide-react';
import { useRef } from 'react';
import { limits } from '#contract/limits';
import { type User, userApi, type UserQuery } from '#contract/users';
import type { ActionOptions } from '@/actions/action';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { isOffered } from '@/api/features';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import type { List } from '@/manage/use-list';
import { useIsOffline } from '@/offline/react';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { sheetMessages } from './messages';

/** From the server: the device may not have heard yet who has a password by now. */
async function everyMatch(filters: UserQuery, options: ActionOptions) {
  // By id, since a user who is added meanwhile pushes another onto the next page.
  const found = new Map<string, User>();
  for (let pageNum = 1; ; pageNum++) {
    const query = { ...filters, pageNum, pageSize: limits.pageSize };
    const { list } = await call(userApi.page, { query }, options);
    for (const user of list) found.set(user.id, user);
    if (list.length < limits.pageSize) return [...found.values()];
  }
}

function adviceFor({ passwordState }: UserQuery) {
  if (passwordState !== 'none' && passwordState !== 'provider') return 'lostSlips';
  return isOffered({ feature: 'single-sign-on' }) ? 'needNoPasswords' : 'lackPasswords';
}

interface Props {
  list: List<User>;
  query: UserQuery;
  onFound: (users: User[]) => Promise<void>;
}

/** Offers temporary passwords for the users on all the pages of a filtered list. */
export function IssueToAll({ list, query, onFound }: Props) {
  const t = useText(sheetMessages);
  const offline = useIsOffline();
  const isBusy = useRef(false);
  if (list.total === 0) return null;

  async function start() {
    if (isBusy.current) return;
    isBusy.current = true;
    const users = await runAction(t('title'), (options) => everyMatch(query, options));
    isBusy.current = false;
    if (users?.length === 0) toast('info', t('nobodyMatches'));
    else if (users) await onFound(users);
  }

  return (
    <Flex
      align="center"
      justify="space-between"
      wrap="wrap"
      gap="2"
      px="3"
      py="2"
      borderRadius="md"
      bg="bg.subtle"
    >
      <Muted>{t(adviceFor(query))}</Muted>
      <Button
        h="auto"
        minH="control"
        maxW="full"
        whiteSpace="normal"
        onClick={() => void start()}
        {...disabledBy(offline && common.t('needsConnection'))}
      >
        <KeyRound />
        {t('passwordsForAll', { count: list.total })}
      </Button>
    </Flex>
  );
}
