import { Box, chakra, Flex } from '@chakra-ui/react';
import type { User } from '#contract/users';
import { useDictionary } from '@/features/dictionaries/queries';
import { useRoleLabel } from '@/features/roles/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import type { CardContent } from '@/manage/table/card-list';
import { StatusTag } from '@/manage/tags';
import { TermTag } from '@/manage/term-tag';
import { useDepartments } from '@/sync/departments';
import { UserAvatar } from '@/sync/images/user-avatar';
import { styled } from '@/ui/styled';
import { Tag } from '@/ui/tag';
import { Fact, Muted } from '@/ui/text';
import { messages } from './messages';

/** Wraps between names, and not inside a Chinese one. */
const Names = styled('span', { base: { wordBreak: 'keep-all' } });

/** How a user shows: in a table's columns, and on a phone's card. */
export function useUserCells() {
  const t = useText(messages);
  const { status, created } = useCommonColumns();
  const format = useFormat();
  const roleLabel = useRoleLabel();
  const genders = useDictionary('gender');
  const { nameOf } = useDepartments();

  const department = (user: User) => nameOf(user.deptId) ?? user.deptName;
  const roles = ({ roleNames }: User) => (roleNames ? format.list(roleNames.split(',').map(roleLabel)) : '');
  function gender(user: User) {
    const term = genders.find(user.gender);
    return term && <TermTag term={term} />;
  }

  const columns: Column<User>[] = [
    {
      id: 'nickname',
      header: t('user'),
      cell: (user: User) => (
        <Flex align="center" gap="2.5">
          <UserAvatar user={user} />
          <Box minW="6rem" lineHeight="1.3">
            <chakra.p fontWeight="medium" overflowWrap="anywhere">
              {user.nickname}
            </chakra.p>
            <Muted>{user.username}</Muted>
          </Box>
        </Flex>
      ),
    },
    { id: 'deptName', header: t('deptId'), cell: (user: User) => <Names>{department(user)}</Names> },
    { id: 'roleNames', header: t('roleIds'), cell: (user: User) => <Names>{roles(user)}</Names> },
    { id: 'gender', header: t('gender'), optional: 'if narrow' as const, cell: gender },
    { id: 'mobile', header: t('mobile'), cell: (user: User) => <Fact>{user.mobile}</Fact> },
    { id: 'email', header: t('email'), optional: true, cell: (user: User) => <Fact>{user.email}</Fact> },
    status,
    { ...created, feature: undefined },
  ].map((column) => ({ ...column, sortable: true }));
  columns.push({
    id: 'twoFactor',
    header: t('twoFactor'),
    optional: true,
    feature: 'two-factor',
    cell: (user) => user.twoFactor === 1 && <Tag tone="success">{t('on')}</Tag>,
  });

  const card = (user: User): CardContent => ({
    avatar: <UserAvatar user={user} />,
    title: user.nickname,
    subtitle: [user.username, roles(user), department(user)].filter(Boolean).join(' · '),
    footer: (
      <>
        <StatusTag status={user.status} />
        {user.mobile}
      </>
    ),
  });

  return { columns, card };
}
